#include "engine/search/bench.h"

#include <algorithm>
#include <set>

namespace assay::search {
namespace {

constexpr int fuzzTimeoutSeconds = 3;
constexpr std::size_t framesThatIdentify = 3;

bool isOutsideLibrary(const Stack& stack)
{
    return stack.startsIn(Owner::Runtime) || stack.startsIn(Owner::Harness);
}

bool isOfJava(const Report& report)
{
    return report.reporter == Reporter::Jvm || report.reporter == Reporter::Jazzer;
}

// The library's function that the harness called.
std::string entryOf(const Stack& stack)
{
    const auto outermost = std::ranges::find(stack.frames.rbegin(), stack.frames.rend(),
                                             Owner::Library, &OwnedFrame::owner);
    return outermost == stack.frames.rend() ? "" : outermost->frame.function;
}

template <class Visit>
void forEachRun(Tryout& tryout, Visit visit)
{
    std::ranges::for_each(tryout.finders, visit);
    for (Mishap& mishap : tryout.mishaps)
        visit(mishap.run);
    for (auto& [step, tally] : tryout.steps)
        std::ranges::for_each(tally.succeededIn, visit);
}

} // namespace

Bench::Bench(const Stage& stage, const Toolchain& toolchain, std::stop_token stop)
    : m_stage(stage), m_stop(std::move(stop)), m_names(toolchain, stage.program())
{
}

InputIds Bench::keep(std::span<const std::string> inputs)
{
    const std::scoped_lock lock(m_inputsMutex);
    InputIds ids;
    for (const std::string& input : inputs) {
        if (!m_ids.contains(input)) {
            m_inputs.push_back(input);
            m_ids.emplace(m_inputs.back(), m_inputs.size() - 1);
        }
        ids.push_back(m_ids.at(input));
    }
    return ids;
}

const std::string& Bench::input(std::size_t id) const
{
    const std::scoped_lock lock(m_inputsMutex);
    return m_inputs.at(id);
}

std::vector<std::string> Bench::inputs(const InputIds& ids) const
{
    std::vector<std::string> found;
    for (const std::size_t id : ids)
        found.push_back(input(id));
    return found;
}

// The stage is handed only the inputs that these candidates run.
std::vector<Tryout> Bench::tryOut(std::vector<Candidate> candidates) const
{
    if (candidates.empty())
        return {};
    InputIds used;
    std::unordered_map<std::size_t, std::size_t> positions;
    for (Candidate& candidate : candidates) {
        for (Run& run : candidate.runs) {
            const auto [position, isNew] = positions.emplace(run.input, used.size());
            if (isNew)
                used.push_back(run.input);
            run.input = position->second;
        }
    }
    std::vector<Tryout> tryouts = m_stage.tryOut(candidates, inputs(used), m_stop);
    for (Tryout& tryout : tryouts)
        forEachRun(tryout, [&](Run& run) { run.input = used.at(run.input); });
    return tryouts;
}

Tryout Bench::tryOut(Candidate candidate) const
{
    std::vector<Candidate> one;
    one.push_back(std::move(candidate));
    return std::move(tryOut(std::move(one)).front());
}

Fuzzed Bench::fuzz(Plan plan, const FuzzRequest& request)
{
    plan.knobs.timeoutSeconds = fuzzTimeoutSeconds;
    FuzzRun run = m_stage.fuzz(plan, request, m_stop);
    Fuzzed fuzzed{.edges = run.edges.size(), .elapsed = run.elapsed};
    for (const Report& report : run.reports) {
        if (!report.endedRun() || !report.input || (!fuzzed.mishaps.empty() && !isOfJava(report)))
            continue;
        std::erase(run.corpus, *report.input);
        fuzzed.mishaps.push_back({report, {keep({&*report.input, 1}).front()}});
    }
    fuzzed.corpus = keep(run.corpus);
    return fuzzed;
}

void Bench::learnNames(std::span<const Report> reports) const
{
    const std::scoped_lock lock(m_namesMutex);
    m_names.learn(reports, m_stop);
}

Fault Bench::faultOf(const Mishap& mishap) const
{
    learnNames({&mishap.report, 1});
    const std::scoped_lock lock(m_namesMutex);
    Fault fault = m_names.faultOf(mishap.report, {});
    fault.step = mishap.step;
    return fault;
}

Stack Bench::stackOf(const Report& report) const
{
    learnNames({&report, 1});
    const std::scoped_lock lock(m_namesMutex);
    return m_names.named(report.stack);
}

bool Bench::startsInHarness(const Report& report) const
{
    return isOutsideLibrary(stackOf(report));
}

bool Bench::touchesHarnessMemory(const Report& report) const
{
    learnNames({&report, 1});
    const std::scoped_lock lock(m_namesMutex);
    return isOutsideLibrary(m_names.named(report.allocatedBy)) ||
           Path(report.definedIn) == m_stage.program().harnessSource;
}

bool Bench::isFreedUnderSameEntry(const Report& report) const
{
    learnNames({&report, 1});
    const std::scoped_lock lock(m_namesMutex);
    const std::string entry = entryOf(m_names.named(report.stack));
    return !entry.empty() && entry == entryOf(m_names.named(report.freedBy));
}

std::vector<Run> runsOver(const InputIds& inputs, std::size_t count, std::uint32_t firstRoll)
{
    std::vector<Run> runs;
    for (std::size_t index = 0; index < count && !inputs.empty(); ++index) {
        const auto turn = static_cast<std::uint32_t>(index / inputs.size());
        runs.push_back({inputs[index % inputs.size()], firstRoll + turn});
    }
    return runs;
}

InputIds inputsOf(std::span<const Run> runs)
{
    InputIds ids;
    std::ranges::transform(runs, std::back_inserter(ids), &Run::input);
    return joined(ids, {});
}

InputIds joined(const InputIds& first, const InputIds& second)
{
    InputIds all;
    std::set<std::size_t> seen;
    for (const InputIds* ids : {&first, &second})
        std::ranges::copy_if(*ids, std::back_inserter(all),
                             [&](std::size_t id) { return seen.insert(id).second; });
    return all;
}

const StepTally& tallyOf(const Tryout& tryout, const std::string& step)
{
    static const StepTally none;
    const auto found = tryout.steps.find(step);
    return found == tryout.steps.end() ? none : found->second;
}

bool isSameCrash(const Report& left, const Report& right)
{
    const auto top = [](const RawStack& stack) {
        return std::span(stack).first(std::min(stack.size(), framesThatIdentify));
    };
    return left.kind == right.kind &&
           (left.harm == Harm::Exhaustion ||
            std::ranges::equal(top(left.stack), top(right.stack), {}, &CodeAddress::offset,
                               &CodeAddress::offset));
}

} // namespace assay::search
