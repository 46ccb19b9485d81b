#include "engine/ladder/fprate/provoking.h"

#include "engine/ladder/ladder.h"
#include "engine/ladder/ladder_rig.h"
#include "engine/minimise/minimise_crash.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Seconds minimisingTime{2};
constexpr int timeoutSeconds = 5;

FindingOrigin originOf(const Plan& plan, bool asSource, const Backends& backends)
{
    FindingOrigin origin{.kind = SubjectKind::Plan,
                         .name = plan.name,
                         .text = planToJson(plan),
                         .target = plan.target,
                         .knobs = plan.knobs,
                         .platform = backends.device->platform()};
    origin.knobs.timeoutSeconds = timeoutSeconds;
    if (asSource) {
        SourceFile harness = emitPlan(plan, backends).harness;
        origin.kind = SubjectKind::Harness;
        origin.name = std::move(harness.name);
        origin.text = std::move(harness.text);
    }
    return origin;
}

std::vector<std::string> suspectInputs(LadderRig& rig, const FuzzRequest& campaign, const Job& job)
{
    const Fuzzer& fuzzer = *rig.backends().fuzzer;
    Flavour flavour = rig.subject().flavour();
    flavour.countsEdges = true;
    const LadderBuild build = rig.build(flavour, job, fuzzer.driver());
    std::vector<std::string> inputs;
    for (const Report& report : fuzzer.fuzz(build.target.runnable, campaign, job.stop).reports) {
        if (report.input && report.endedRun())
            inputs.push_back(*report.input);
    }
    return inputs;
}

std::optional<CrashRecord> crashOf(LadderRig& rig, std::string_view input, const Job& job)
{
    const LadderBuild build = rig.first(job);
    const Replayed run = rig.backends()
                             .replayer->open(build.target)
                             ->run(input, {Seconds(timeoutSeconds)}, job.stop);
    const Report* report = mainReport(run.reports);
    if (report == nullptr || !report->endedRun())
        return std::nullopt;
    return build.namer.recordOf(*report, job.stop);
}

MinimisedCrash minimise(LadderRig& rig, const CrashRecord& crash, std::string_view input,
                        const Job& job)
{
    const LadderBuild build = rig.first(job);
    const auto hasSameFault = [&](const Replayed& run) {
        const Report* report = mainReport(run.reports);
        return report != nullptr && rig.isSame(crash, build.namer.recordOf(*report, job.stop));
    };
    const ReplayOptions options{Seconds(1), crash.faultClass == FaultClass::Leak};
    return minimiseCrash(*rig.backends().replayer,
                         {build.target, input, hasSameFault, options, 1, minimisingTime}, job);
}

Judgement judge(LadderRig& rig, const CrashRecord& crash, const std::string& input, const Job& job)
{
    const ScratchFolder folder(rig.subject().scratchParent());
    const MinimisedCrash smaller = minimise(rig, crash, input, job);
    writeFile(folder / "input", input);
    writeFile(folder / "minimised", smaller.input);
    const Finding finding{
        .id = 1,
        .crash = crash,
        .origin = rig.subject().origin(),
        .inputs = {{sha256(input), std::ssize(input), "input"}},
        .minimised = MinimisedInput{sha256(smaller.input), std::ssize(smaller.input), "minimised",
                                    std::ssize(input), smaller.testsRun, smaller.finished}};
    return Ladder(rig.subject()).judge(finding, {folder.path()}, job);
}

std::variant<ProvokedCrash, Message> crashAndJudge(const Provocation& provocation,
                                                   const Backends& backends, const Job& job)
{
    TriageSubject subject(originOf(provocation.broken, provocation.asSource, backends), backends,
                          provocation.cacheFolder, 1);
    LadderRig broken(subject, {});
    for (const std::string& input : suspectInputs(broken, provocation.campaign, job)) {
        const std::optional<CrashRecord> crash = crashOf(broken, input, job);
        if (!crash)
            continue;
        TriageSubject original(originOf(provocation.sound, false, backends), backends,
                               provocation.cacheFolder, 1);
        LadderRig sound(original, {});
        if (const auto same = crashOf(sound, input, job); same && sound.isSame(*crash, *same))
            return text::fprateSoundCrashesToo(crash->kind, crash->topFrame);
        const Judgement judgement = judge(broken, *crash, input, job);
        return ProvokedCrash{crash->kind, crash->topFrame, judgement.blame, judgement.rung};
    }
    return text::fprateNoCrash();
}

} // namespace

std::variant<ProvokedCrash, Message> provoke(const Provocation& provocation,
                                             const Backends& backends, const Job& job)
{
    try {
        return crashAndJudge(provocation, backends, job);
    } catch (const Error& error) {
        return text::fprateNotBuilt(error.message());
    }
}

} // namespace assay
