#include "engine/explain/explain.h"

#include "engine/emit/slicing.h"
#include "engine/explain/trace.h"
#include "engine/explain/traced_program.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/device.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "engine/run/stack_names.h"
#include "model/message/texts/explain.def"

namespace assay {
namespace {

constexpr std::size_t maxTraceBytes = 8 * mebibyte;

RunResult runOnce(const Program& program, const Knobs& knobs, std::string_view input,
                  const Device& device, const Job& job)
{
    const ScratchFolder folder;
    writeFile(folder / "input", input);
    Command command{.arguments = {program.file, "input"},
                    .environment = detectorEnvironment(knobs),
                    .workFolder = folder.path(),
                    .limits = {.outputBytes = maxTraceBytes}};
    if (knobs.timeoutSeconds > 0)
        command.limits.time = Seconds(knobs.timeoutSeconds);
    if (knobs.rssLimitMb > 0)
        command.limits.memoryBytes = static_cast<std::size_t>(knobs.rssLimitMb) * mebibyte;
    RunResult result = device.run(command, job.stop);
    if (result.output.empty() && !result.succeeded() && !contains(result.errors, "Running: input"))
        throw Error(ErrorKind::CannotRun, text::explainDidNotStart(),
                    {command.arguments, result.errors});
    return result;
}

// The report that ended the run, or else the first of those that the run survived.
std::optional<Fault> reportedFault(const RunResult& result, const Emitted& emitted,
                                   StackNames names, const Job& job)
{
    const std::vector<Report> reports = parseReports(result.errors);
    const auto fatal = std::ranges::find_if(reports, &Report::endedRun);
    if (fatal == reports.end() && (reports.empty() || result.ending != Ending::Exited))
        return std::nullopt;
    const Report& report = fatal == reports.end() ? reports.front() : *fatal;
    names.learn({&report, 1}, job.stop);
    Fault fault = names.faultOf(report, emitted);
    if (report.harm == Harm::Leak) // its stack is that of the allocation, which went well
        fault.step.clear();
    return fault;
}

// In libFuzzer's words, for an ending that no detector reported.
std::string kindOf(Ending ending)
{
    constexpr auto kinds = words("fuzz-target-exited", "deadly-signal", "timeout", "out-of-memory");
    return std::string(kinds[static_cast<std::size_t>(ending)]);
}

// A wide plan has hundreds of draws, and few of them matter to any one input.
void dropUnusedDraws(Explanation& explanation, const Plan& plan)
{
    const auto isIdle = [&](const Place& reader) {
        return plan.step(reader.id)->call() != nullptr &&
               std::ranges::count(explanation.calls, reader.id, &TracedCall::step) == 0;
    };
    std::erase_if(explanation.cut.ranges, [&](ByteRange& range) {
        const Slice* slice = plan.slice(range.slice);
        if (!slice || isCutFromFront(*slice) || isDrawnInOrder(*slice) ||
            explanation.omittedCalls > 0)
            return false;
        std::erase_if(range.readers, isIdle);
        return range.readers.empty();
    });
}

} // namespace

Explanation explain(const Plan& plan, std::string_view input, const RunOptions& options,
                    const Backends& backends, const Job& job)
{
    if (input.size() > maxExplainedBytes)
        throw Error(ErrorKind::BadInput, text::explainTooLarge(input.size(), maxExplainedBytes));
    const Traced traced = emitterFor(plan, backends).emitTraced(plan);
    const Backends own = backendsFor(backends, plan.target);
    const Toolchain& toolchain = *own.toolchain;
    const BuiltLibrary library = toolchain.buildLibrary(
        plan.target, Flavour::of(plan.knobs), options.project / "cache", options.jobs, job);
    job.stage(text::explainBuilding());
    const ScratchFolder folder(absolutePath(library.cacheFolder));
    const Program program = tracedProgram(traced, library, toolchain, folder.path(), job.stop);
    job.stage(text::explainRunning());
    const RunResult result = runOnce(program, plan.knobs, input, *backends.device, job);

    Explanation explanation = readTrace(result.output, plan);
    explanation.inputSize = input.size();
    explanation.cut = cutInput(plan, input);
    dropUnusedDraws(explanation, plan);
    explanation.fault = reportedFault(result, traced.emitted, {toolchain, program}, job);
    const auto faulted =
        std::ranges::find(explanation.calls, CallOutcome::Faulted, &TracedCall::outcome);
    const bool endedInCall = faulted != explanation.calls.end();
    if (!explanation.fault && (endedInCall || !result.succeeded()))
        explanation.fault = Fault{.kind = kindOf(result.ending), .report = result.errors};
    if (endedInCall)
        explanation.fault->step = faulted->step;
    return explanation;
}

} // namespace assay
