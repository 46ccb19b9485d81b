#include "engine/ladder/jvm/bare_runs.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/gates/finding_gates.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code jitDisagrees{"F4.DISAGREE"};

const SecondOpinion* interpretersOpinion(const FindingTrial& trial)
{
    const std::vector<SecondOpinion>& all = trial.judgement.opinions;
    const auto found = std::ranges::find(all, Oracle::BytecodeInterpreter, &SecondOpinion::oracle);
    return found == all.end() ? nullptr : &*found;
}

} // namespace

LadderBuild bareBuildOf(const FindingTrial& trial)
{
    LadderBuild build = trial.rig.first(trial.job);
    build.target.isBare = true;
    return build;
}

bool endsItsJvm(const Finding& finding)
{
    return isJvm(finding.origin.target) && (ladderOf(finding.crash) == LadderKind::Native ||
                                            finding.crash.faultClass == FaultClass::Timeout);
}

LadderBuild replayBuildOf(const FindingTrial& trial)
{
    return endsItsJvm(trial.finding) ? bareBuildOf(trial) : trial.rig.first(trial.job);
}

SecondOpinion askBytecodeInterpreter(const FindingTrial& trial)
{
    constexpr Oracle oracle = Oracle::BytecodeInterpreter;
    const Message name = nameOf(oracle);
    try {
        trial.requireReproduction();
        LadderBuild build = bareBuildOf(trial);
        build.target.arguments.emplace_back("-Xint");

        // The trial's limit was fitted to compiled code.
        FindingTrial patient = trial;
        if (!trial.isHang())
            patient.timeLimit =
                std::max(trial.timeLimit, Seconds(trial.finding.origin.knobs.timeoutSeconds));
        const auto [same, other] = patient.seek(build, trial.inputs(), trial.sameFault());
        if (same)
            return {oracle, Outcome::Pass, text::xintAgrees(describe(same->crash)),
                    same->crash.report};
        if (other)
            return {oracle, Outcome::Fail, text::oracleSawOther(name, describe(other->crash)),
                    other->crash.report};
        return {oracle, Outcome::Fail, text::oracleSawNothing(name)};
    } catch (const Error& error) {
        return {oracle, Outcome::NotRun, text::oracleNotRun(name, error.message())};
    }
}

Verdict checkJitVariant(const FindingTrial& trial)
{
    trial.requireReproduction();
    if (trial.finding.crash.faultClass == FaultClass::Sink)
        return NotApplicable{text::sinkNeedsJazzer()};
    const SecondOpinion* opinion = interpretersOpinion(trial);
    if (opinion == nullptr)
        return NotRun{text::jniHasOneBuild()};
    if (opinion->outcome == Outcome::NotRun)
        return NotRun{opinion->account};

    const bool agrees = opinion->outcome == Outcome::Pass;
    Checked found{.evidence = {{"agree", text::f4Agree(), agrees}}};
    found.lists = {{"per_variant", text::f4Variants(), {{opinion->account, opinion->outcome}}}};
    if (!agrees)
        found.note(jitDisagrees, {}, opinion->account, {});
    return found;
}

Verdict checkJazzerArtefact(const FindingTrial& trial)
{
    trial.requireReproduction();
    if (trial.finding.crash.faultClass == FaultClass::Sink)
        return NotApplicable{text::sinkNeedsJazzer()};
    const SecondOpinion* opinion = interpretersOpinion(trial);
    const bool faults = (opinion != nullptr && opinion->outcome == Outcome::Pass) ||
                        trial.seek(bareBuildOf(trial), trial.inputs(), trial.sameFault()).found;
    return verdictOnPlainRun(trial, faults, text::jazzerArtefactFix());
}

} // namespace assay
