#include "backends/jvm/interpreter/jvm_interpreter.h"

#include "backends/jvm/interpreter/warm_jvm.h"
#include "engine/seeds/starting_inputs.h"
#include "model/message/texts/interpret.def"

#include <limits>

namespace assay {
namespace {

using java::JvmAnswer;
using java::JvmDeath;
using java::WireReader;
using java::WireWriter;

Report reportOfText(const std::string& text)
{
    return java::reportIn(text).value_or(Report{.kind = "exception", .text = text});
}

std::vector<CoveredEdge> edgesFrom(WireReader& reply)
{
    std::vector<CoveredEdge> edges(reply.count());
    for (CoveredEdge& edge : edges)
        edge = {reply.number(), static_cast<std::uint32_t>(reply.number())};
    std::ranges::sort(edges);
    return edges;
}

// Reads the answer to one candidate, in which runs and steps are numbers.
class TryoutReader {
public:
    explicit TryoutReader(const Candidate& candidate)
        : m_runs(candidate.runs), m_steps(allSteps(candidate.plan.body))
    {
    }

    std::int64_t indexOf(const std::string& step) const
    {
        return std::ranges::find(m_steps, step, &Step::id) - m_steps.begin();
    }

    // What the runs before it did has gone with the JVM.
    Tryout operator()(JvmDeath& death) const
    {
        Tryout tryout{.mishaps = {{std::move(death.report), runAt(death.run), stepAt(death.step)}}};
        for (const Step* step : m_steps)
            tryout.steps[step->id].runs = step->id == stepAt(death.step) ? 1 : 0;
        return tryout;
    }

    Tryout operator()(WireReader& reply) const
    {
        Tryout tryout{.runs = reply.number(), .time = reply.time()};
        tryout.edges.resize(reply.count());
        for (std::uint32_t& edge : tryout.edges)
            edge = static_cast<std::uint32_t>(reply.number());
        tryout.finders = runsFrom(reply);
        for (const Step* step : m_steps) {
            StepTally& tally = tryout.steps[step->id];
            tally = {reply.number(), reply.number(), reply.time(), runsFrom(reply)};
            tally.successes = step->call() ? tally.successes : 0;
        }
        tryout.mishaps.resize(reply.count());
        for (Mishap& mishap : tryout.mishaps) {
            mishap.run = runAt(static_cast<std::uint32_t>(reply.number()));
            mishap.step = stepAt(static_cast<std::uint32_t>(reply.number()));
            mishap.report = reportOfText(reply.text());
        }
        tryout.written.resize(reply.count());
        std::ranges::generate(tryout.written, [&] { return reply.text(); });
        return tryout;
    }

private:
    Run runAt(std::size_t index) const { return index < m_runs.size() ? m_runs[index] : Run(); }

    std::string stepAt(std::size_t index) const
    {
        return index < m_steps.size() ? m_steps[index]->id : "";
    }

    std::vector<Run> runsFrom(WireReader& reply) const
    {
        std::vector<Run> runs(reply.count());
        for (Run& run : runs)
            run = runAt(static_cast<std::uint32_t>(reply.number()));
        return runs;
    }

    std::span<const Run> m_runs;
    std::vector<const Step*> m_steps;
};

std::vector<std::string> entriesFor(const FuzzRequest& request)
{
    const ScratchFolder folder;
    writeFile(folder / "dictionary", request.dictionary);
    return readDictionary(folder / "dictionary");
}

void readCampaign(WireReader& reply, FuzzRun& run)
{
    const auto given = std::ssize(run.corpus);
    run.executions = reply.wide();
    run.edges = edgesFrom(reply);
    for (std::size_t left = reply.count(); left > 0; --left)
        run.corpus.push_back(reply.text());
    if (run.executions > given)
        run.coverageGrew = std::ssize(run.corpus) > given;
    run.reports.resize(reply.count());
    for (Report& report : run.reports) {
        report = reportOfText(reply.text());
        report.input = reply.text();
    }
}

WireWriter itineraryRequest(std::string_view verb, const Itinerary& itinerary)
{
    WireWriter request;
    request.text(verb).number(std::ssize(itinerary.order));
    for (const std::size_t input : itinerary.order)
        request.number(static_cast<std::int64_t>(input));
    request.time(itinerary.timeEach);
    return request;
}

class JvmStage final : public Stage {
public:
    JvmStage(const BuiltLibrary& library, const Knobs& knobs, const Path& folder,
             const Backends& backends, const std::stop_token& stop)
        : m_program{.file = folder / "interpreter", .harnessSource = folder / "Harness.java"},
          m_jvms(classPathOf(library), knobs, folder, backends.device, stop)
    {
    }

    const std::map<std::string, Message>& unusable() const override { return m_unusable; }
    std::size_t edgeCount() const override { return m_jvms.edgeCount(); }
    const Program& program() const override { return m_program; }

    std::vector<Tryout> tryOut(std::span<const Candidate> candidates,
                               std::span<const std::string> inputs,
                               const std::stop_token& stop) const override
    {
        std::vector<Tryout> tryouts;
        for (const Candidate& candidate : candidates) {
            try {
                tryouts.push_back(tryOne(candidate, inputs, stop));
            } catch (const EmitRefused& refused) {
                tryouts.push_back({.refusal = refused.message()});
            }
        }
        return tryouts;
    }

    FuzzRun fuzz(const Plan& plan, const FuzzRequest& request,
                 const std::stop_token& stop) const override
    {
        constexpr std::uint64_t longest = std::numeric_limits<std::int32_t>::max();
        const Knobs& knobs = plan.knobs;
        WireWriter order;
        order.text("fuzz").texts(entriesFor(request)).wide(request.seed);
        order.time(request.time).time(Seconds(knobs.timeoutSeconds));
        order.wide(static_cast<std::uint64_t>(request.mostExecutions));
        order.number(static_cast<std::int64_t>(
            knobs.maxLength == 0 ? longest : std::min(knobs.maxLength, longest)));
        order.routineOf(plan);

        const auto start = std::chrono::steady_clock::now();
        JvmAnswer answer = m_jvms.ask(request.corpus, order, request.time, stop);
        FuzzRun run{.elapsed = std::chrono::steady_clock::now() - start, .corpus = request.corpus};
        if (auto* death = std::get_if<JvmDeath>(&answer))
            run.reports = {std::move(death->report)};
        else
            readCampaign(std::get<WireReader>(answer), run);
        return run;
    }

    TrackedRun track(const Plan& plan, const Itinerary& itinerary,
                     const std::stop_token& stop) const override
    {
        return follow(itineraryRequest("track", itinerary).routineOf(plan), itinerary, stop);
    }

    std::optional<TrackedRun> trackBuilt(const Program& harness, const Itinerary& itinerary,
                                         const std::stop_token& stop) const override
    {
        const JvmProgram built = readJvmProgram(harness.file);
        WireWriter request = itineraryRequest("track-built", itinerary);
        return follow(request.text(built.classes.string()).text(built.harnessClass), itinerary,
                      stop);
    }

private:
    Tryout tryOne(const Candidate& candidate, std::span<const std::string> inputs,
                  const std::stop_token& stop) const
    {
        const TryoutReader reader(candidate);
        WireWriter request;
        request.text("try").number(std::ssize(candidate.runs));
        for (const Run& run : candidate.runs)
            request.number(static_cast<std::int64_t>(run.input)).number(run.roll);
        request.time(candidate.time).time(candidate.timeEach).number(candidate.mostMishaps);
        request.routineOf(candidate.plan).number(reader.indexOf(candidate.tapped));
        JvmAnswer answer = m_jvms.ask(inputs, request, candidate.time, stop);
        return std::visit(reader, answer);
    }

    TrackedRun follow(const WireWriter& request, const Itinerary& itinerary,
                      const std::stop_token& stop) const
    {
        JvmAnswer answer = m_jvms.ask(itinerary.inputs, request,
                                      itinerary.timeEach * itinerary.order.size(), stop);
        TrackedRun run;
        if (auto* death = std::get_if<JvmDeath>(&answer)) {
            run.footprints.resize(std::min(death->run, itinerary.order.size()));
            run.reports = {std::move(death->report)};
        } else {
            auto& reply = std::get<WireReader>(answer);
            run.footprints.resize(reply.count());
            for (Footprint& footprint : run.footprints)
                footprint = {.time = reply.time(), .edges = edgesFrom(reply)};
            if (const std::string report = reply.text(); !report.empty())
                run.reports = {reportOfText(report)};
        }
        run.timedOut = !run.reports.empty() && run.reports.front().kind == "timeout";
        return run;
    }

    std::map<std::string, Message> m_unusable; // none: a plan's calls are linked when it is tried
    Program m_program;
    mutable java::WarmJvms m_jvms;
};

} // namespace

std::unique_ptr<Stage> JvmInterpreter::prepare(const BuiltLibrary& library,
                                               const Repertoire& repertoire, const Path& folder,
                                               const Backends& backends, const Job& job) const
{
    job.stage(text::preparingInterpreter(library.target.name));
    const Knobs knobs = repertoire.plans.empty() ? Knobs() : repertoire.plans.front().knobs;
    return std::make_unique<JvmStage>(library, knobs, absolutePath(folder), backends, job.stop);
}

} // namespace assay
