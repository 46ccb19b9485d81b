#include "engine/followup/finding_calls.h"

#include "engine/explain/explain.h"
#include "engine/followup/retrial.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/blame/call_trace.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"

#include <fmt/format.h>

namespace assay {
namespace {

// A pointer is told by what it leads to. Its address is kept, to follow an object from call to
// call.
std::string spelledPointer(const HandedValue& pointer, const CallTrace& trace)
{
    if (pointer.value == 0)
        return "NULL";
    if (trace.isInInput(pointer.value))
        return fmt::format("&input[{}]", pointer.value - trace.inputAddress);
    return fmt::format("{:#x}", pointer.value);
}

std::string spelled(const HandedValue& each, const CallTrace& trace)
{
    if (each.parameter == nullptr || each.parameter->type.isPointer())
        return spelledPointer(each, trace);
    return each.parameter->type.isInteger() ? std::to_string(static_cast<std::int64_t>(each.value))
                                            : "?";
}

TracedCall tracedCall(const HarnessCall& call, const CallTrace& trace)
{
    TracedCall traced{.symbol = call.function ? call.function->symbol : "free"};
    for (const HandedValue& each : call.arguments)
        traced.arguments.push_back(
            {each.parameter ? each.parameter->name : "ptr", spelled(each, trace)});
    if (!call.result)
        traced.outcome = &call == trace.running() ? CallOutcome::Faulted : CallOutcome::Abandoned;
    else if (call.function && call.function->returns.isPointer())
        traced.result = spelledPointer({.value = *call.result}, trace);
    return traced;
}

Explanation traceHarness(const Finding& finding, const std::string& input, LadderRig& rig,
                         const Job& job)
{
    FindingTrial trial{rig, finding, job, {}, input, input};
    trial.timeLimit =
        trial.isHang() ? FindingTrial::hangTime : Seconds(finding.origin.knobs.timeoutSeconds);
    trial.judgement.reproduction = finding.judgement.value_or(Judgement()).reproduction;
    const std::optional<CallTrace> trace =
        rig.hasSanitizer("address") ? replayTraced(trial) : std::nullopt;
    if (!trace || trace->calls.empty())
        throw Error(ErrorKind::CannotRun, text::callsNotTraced(labelOf(finding.id)));

    const CrashRecord& crash = finding.crash; // the same fault, without the wrappers' frames
    Explanation explanation{.inputSize = input.size(), .fault = Fault{.kind = crash.kind}};
    explanation.fault->topFrame = crash.topFrame;
    explanation.fault->report = crash.report;
    for (const OwnedFrame& each : crash.stack)
        explanation.fault->stack.push_back(each.frame);
    for (const HarnessCall& call : trace->calls)
        explanation.calls.push_back(tracedCall(call, *trace));
    if (!trace->isWhole)
        job.report(progress::Note{text::callsCutShort()});
    return explanation;
}

} // namespace

FindingCalls callsOfFinding(const FindingCallsRequest& request, const Backends& backends,
                            const Job& job)
{
    const Retrial retrial(request.options, backends, job);
    const Finding finding = retrial.finding(request.finding);
    FindingCalls calls{.input = request.input.empty()
                                    ? retrial.bestInputOf(finding)
                                    : readBytes(request.input, maxExplainedBytes)};
    TriageSubject subject(finding.origin, backends, retrial.cacheFolder(), request.options.jobs);
    if (subject.harness() == nullptr)
        throw Error(ErrorKind::BadInput, text::callsNeedSource(labelOf(finding.id)));
    if (subject.plan() != nullptr) {
        calls.plan = *subject.plan();
        calls.plan.knobs = finding.origin.knobs;
        calls.explanation = explain(calls.plan, calls.input, request.options, backends, job);
    } else if (isJvm(finding.origin.target)) {
        throw Error(ErrorKind::BadInput, text::callsNeedPlanOnJvm(labelOf(finding.id)));
    } else {
        LadderRig rig(subject, retrial.store().ignoredFrames());
        calls.explanation = traceHarness(finding, calls.input, rig, job);
    }
    return calls;
}

std::vector<std::string> commandFor(const FindingCallsRequest& request)
{
    std::vector<std::string> words = commandOn("explain", {request.finding}, request.options);
    if (!request.input.empty())
        words.push_back(request.input);
    return words;
}

} // namespace assay
