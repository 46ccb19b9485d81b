#include "backends/interpreter/batch.h"

#include "backends/interpreter/lowering.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "model/message/texts/build.def"
#include "model/message/texts/interpret.def"

#include <algorithm>
#include <bitset>
#include <fmt/format.h>

namespace assay::interpreter {
namespace {

constexpr Seconds longestTime{1e6};

Word nanosecondsIn(Seconds time)
{
    return static_cast<Word>(std::clamp(time, Seconds(0), longestTime).count() * 1e9);
}

Seconds secondsIn(Word nanoseconds)
{
    return Seconds(static_cast<double>(nanoseconds) / 1e9);
}

Word bytesIn(int mebibytes)
{
    return static_cast<Word>(std::max(0, mebibytes)) * mebibyte;
}

// Writes each input once, and only if some run takes it.
class BatchWriter {
public:
    BatchWriter(const ThunkProgram& program, std::span<const std::string> inputs)
        : m_program(program), m_inputs(inputs), m_written(inputs.size())
    {
    }

    void add(const Candidate& candidate)
    {
        const Knobs& knobs = candidate.plan.knobs;
        const code_plan plan = lowerPlan(candidate.plan, m_program, m_code);
        m_candidates.push_back(m_code.add(
            code_candidate{.plan = m_code.add(plan),
                           .runs = addRuns(candidate.runs),
                           .time = nanosecondsIn(candidate.time),
                           .time_each = nanosecondsIn(candidate.timeEach),
                           .most_mishaps = static_cast<Word>(std::max(1, candidate.mostMishaps)),
                           .resident_limit = bytesIn(knobs.rssLimitMb),
                           .allocation_limit = bytesIn(largestAllocationMb(knobs)),
                           .detects_leaks = detectsLeaks(knobs)}));
    }

    std::string finish()
    {
        return m_code.withRoot(code_batch{m_code.addList(m_written), m_code.addList(m_candidates)});
    }

private:
    Word addRuns(const std::vector<Run>& runs)
    {
        std::vector<Word> words;
        words.reserve(runs.size());
        for (const Run& run : runs) {
            Word& input = m_written.at(run.input);
            if (input == 0)
                input = m_code.addBytes(m_inputs[run.input]);
            words.push_back(Word{run.roll} << 32 | run.input);
        }
        return m_code.addList(words);
    }

    const ThunkProgram& m_program;
    std::span<const std::string> m_inputs;
    std::vector<Word> m_written;
    std::vector<Word> m_candidates;
    CodeWriter m_code{sizeof(code_batch)};
};

// A child lives for a moment, so what makes a long run thorough would only make it slow to start.
std::map<std::string, std::string> quickEnvironment()
{
    std::map<std::string, std::string> environment = detectorEnvironment({});
    for (auto& [name, options] : environment)
        options += ":malloc_context_size=10:print_legend=0";
    environment["ASAN_OPTIONS"] +=
        ":quarantine_size_mb=4:thread_local_quarantine_size_kb=256:"
        "detect_stack_use_after_return=0:allocator_release_to_os_interval_ms=-1";
    environment["UBSAN_OPTIONS"] += ":print_stacktrace=0";
    return environment;
}

// The runtime keeps its own limits. This one is for a runtime that is stuck.
Seconds backstopFor(std::span<const Candidate> candidates)
{
    Seconds total{60};
    for (const Candidate& each : candidates)
        total += 20 * (each.time + (each.timeEach + Seconds(1)) * std::max(1, each.mostMishaps));
    return std::min(total, longestTime);
}

// A death that no detector explained is a report too.
Report reportOf(const code_mishap& mishap, std::string_view reports)
{
    const std::string_view text =
        reports.substr(std::min<Word>(mishap.report_start, reports.size()),
                       mishap.report_end - mishap.report_start);
    std::vector<Report> found = parseReports(text);
    const auto fatal = std::ranges::find_if(found, &Report::endedRun);
    if (fatal == found.end())
        return {.kind = mishap.signal ? fmt::format("signal-{}", mishap.signal) : "exit",
                .text = std::string(text)};
    if (fatal->kind == "descriptor-leak")
        fatal->harm = Harm::Leak;
    return std::move(*fatal);
}

class OutcomeReader {
public:
    OutcomeReader(const ThunkProgram& program, const Path& folder)
        : m_program(program),
          m_outcomes(readBytes(folder / "outcomes")),
          m_reports(readBytes(folder / "reports")),
          m_reader(m_outcomes)
    {
    }

    bool detectorBroke() const
    {
        return contains(m_reports, "LeakSanitizer has encountered a fatal error");
    }

    Tryout next(const Candidate& candidate, std::span<const std::string> inputs)
    {
        const auto outcome = m_reader.next<code_outcome>();
        const std::vector<const Step*> steps = allSteps(candidate.plan.body);
        Tryout tryout{.runs = static_cast<int>(outcome.runs), .time = secondsIn(outcome.time)};
        for (Word index = 0; index < outcome.edge_count; ++index)
            tryout.edges.push_back(static_cast<std::uint32_t>(m_reader.next<Word>()));
        for (Word index = 0; index < outcome.finder_count; ++index)
            tryout.finders.push_back(runAt(candidate, m_reader.next<Word>()));

        std::bitset<TALLIED_RUNS> failed;
        for (Word index = 0; index < outcome.mishap_count; ++index) {
            const auto mishap = m_reader.next<code_mishap>();
            const bool hasStep = mishap.tally > 0 && mishap.tally <= steps.size();
            Mishap& made = tryout.mishaps.emplace_back(
                Mishap{reportOf(mishap, m_reports), runAt(candidate, mishap.run),
                       hasStep ? steps[mishap.tally - 1]->id : ""});
            made.report.input = inputs[made.run.input];
            dropRuntimeFrames(m_program, made.report);
            if (mishap.run < failed.size())
                failed.set(mishap.run);
        }
        for (const Step* step : steps)
            tryout.steps[step->id] = nextTally(candidate, failed);
        return tryout;
    }

private:
    static Run runAt(const Candidate& candidate, Word index)
    {
        if (index >= candidate.runs.size())
            throw CodeReader::CutShort();
        return candidate.runs[index];
    }

    StepTally nextTally(const Candidate& candidate, const std::bitset<TALLIED_RUNS>& failed)
    {
        const auto tally = m_reader.next<code_tally>();
        StepTally read{static_cast<int>(tally.runs), static_cast<int>(tally.successes),
                       secondsIn(tally.time)};
        const std::size_t count = tally.runs ? std::min(failed.size(), candidate.runs.size()) : 0;
        for (std::size_t run = 0; run < count; ++run) {
            if ((tally.succeeded_in[run / 64] >> run % 64 & 1) != 0 && !failed[run])
                read.succeededIn.push_back(candidate.runs[run]);
        }
        return read;
    }

    const ThunkProgram& m_program;
    std::string m_outcomes;
    std::string m_reports;
    CodeReader m_reader;
};

} // namespace

std::vector<Tryout> tryBatch(const ThunkProgram& program, std::span<const Candidate> candidates,
                             std::span<const std::string> inputs, const Device& device,
                             const Path& scratchParent, const std::stop_token& stop)
{
    std::vector<Tryout> tryouts(candidates.size());
    BatchWriter batch(program, inputs);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        try {
            batch.add(candidates[index]);
        } catch (const EmitRefused& refused) {
            tryouts[index].refusal = refused.message();
        }
    }
    if (std::ranges::all_of(tryouts, [](const Tryout& each) { return each.refusal.has_value(); }))
        return tryouts;

    const ScratchFolder folder(scratchParent);
    writeFile(folder / "batch", batch.finish());
    const Command command{.arguments = {program.program.file, "try"},
                          .environment = quickEnvironment(),
                          .workFolder = folder.path(),
                          .limits = {.time = backstopFor(candidates)}};
    const RunResult result = device.run(command, stop);
    const auto failure = [&](const Message& why) {
        return Error(ErrorKind::CannotRun, why, {command.arguments, result.errors});
    };
    if (!result.succeeded())
        throw failure(text::interpreterFailed(program.targetName));

    OutcomeReader reader(program, folder.path());
    if (reader.detectorBroke())
        throw failure(text::leakDetectorBroken());
    try {
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (!tryouts[index].refusal)
                tryouts[index] = reader.next(candidates[index], inputs);
        }
    } catch (const CodeReader::CutShort&) {
        throw failure(text::interpreterFailed(program.targetName));
    }
    return tryouts;
}

void dropRuntimeFrames(const ThunkProgram& program, Report& report)
{
    const auto isRuntime = [&](const CodeAddress& address) {
        return address.offset >= program.description.runtime_start &&
               address.offset < program.description.runtime_end &&
               Path(address.module).filename() == program.program.file.filename();
    };
    for (RawStack* stack : {&report.stack, &report.freedBy, &report.allocatedBy})
        std::erase_if(*stack, isRuntime);
}

} // namespace assay::interpreter
