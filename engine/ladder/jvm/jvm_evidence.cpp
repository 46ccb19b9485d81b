#include "engine/ladder/jvm/jvm_evidence.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/ladder/blame/boundary.h"
#include "engine/ladder/control/byte_control.h"
#include "engine/ladder/fault_sites.h"
#include "engine/ladder/gates/finding_gates.h"
#include "engine/ladder/jvm/bare_runs.h"
#include "engine/ladder/jvm/exhaustion.h"
#include "engine/triage/jvm/exception_rulings.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code withinContract{"F3.CONTRACT"};
constexpr Code inProportion{"F3.IN_PROPORTION"};

ExceptionRuling measuredRuling(const FindingTrial& trial)
{
    ExceptionRuling ruling = trial.rig.subject().rulings().on(trial.finding.crash, trial.job.stop);
    if (ruling.verdict != ExceptionVerdict::Exhaustion)
        return ruling;
    try {
        return measureExhaustion(trial);
    } catch (const Error& error) {
        return {ruling.verdict, text::ladderAnd(ruling.why, error.message())};
    }
}

FindingBlame blameOfJavaFault(const CrashRecord& crash, const ExceptionRuling& ruling)
{
    const OwnedFrame* top = ownFrameOf(crash.stack);
    const bool isException = crash.faultClass == FaultClass::Exception;
    if (ruling.verdict == ExceptionVerdict::Harness)
        return {Party::Harness, ruling.why};
    if (top == nullptr)
        return {Party::Unknown, text::blameNoStack()};
    if (top->owner == Owner::Harness && isException)
        return {Party::Unknown, text::blameHarnessCheck(crash.topFrame)};
    if (top->owner == Owner::Harness && crash.faultClass == FaultClass::Sink)
        return {Party::Harness, text::blameOwnCode(crash.topFrame)};
    if (ruling.verdict == ExceptionVerdict::Unknown)
        return {Party::Unknown, ruling.why};
    return {Party::Library, text::blameLibraryCode(crash.topFrame)};
}

// Java code cannot hand native code a bad pointer, as a C harness can.
FindingBlame blameOfJniCrash(const CrashRecord& crash)
{
    const OwnedFrame* top = ownFrameOf(crash.stack);
    if (top == nullptr)
        return {Party::Unknown, text::blameNoStack()};
    if (actorIn(crash.stack) == Owner::Harness)
        return {Party::Harness, text::blameOwnCode(crash.topFrame)};
    return {Party::Library, text::blameJniCode(crash.topFrame)};
}

void gatherOperandControl(FindingTrial& trial)
{
    try {
        trial.judgement.control = {measureOperandControl(trial, bareBuildOf(trial))};
    } catch (const Error& error) {
        trial.judgement.whyControlUnmeasured = error.message();
    }
}

} // namespace

bool ranOnJvm(const Finding& finding)
{
    return isJvm(finding.origin.target) || ladderOf(finding.crash) == LadderKind::Jvm;
}

void gatherJvmEvidence(FindingTrial& trial)
{
    const CrashRecord& crash = trial.finding.crash;
    Judgement& judgement = trial.judgement;
    if (ladderOf(crash) == LadderKind::Native) {
        judgement.blame = blameOfJniCrash(crash);
        judgement.whyControlUnmeasured = text::jniHasOneBuild();
        judgement.opinions = {{Oracle::Valgrind, Outcome::NotRun, text::jniHasOneBuild()}};
        return;
    }
    const ExceptionRuling ruling = measuredRuling(trial);
    judgement.ruling = ruling;
    judgement.blame = blameOfJavaFault(crash, ruling);
    if (crash.faultClass == FaultClass::Sink)
        return;
    judgement.opinions = {askBytecodeInterpreter(trial)};
    if (ruling.verdict == ExceptionVerdict::Defect && trial.reproduces())
        gatherOperandControl(trial);
}

Verdict checkRuling(const FindingTrial& trial)
{
    const std::optional<ExceptionRuling>& ruling = trial.judgement.ruling;
    Verdict verdict = checkBlame(trial.judgement.blame);
    auto* found = std::get_if<Checked>(&verdict);
    if (found == nullptr || !ruling)
        return verdict;
    found->evidence.push_back({"ruling", text::f3Ruling(), std::string(wordFor(ruling->verdict))});
    if (ruling->verdict != ExceptionVerdict::Contract)
        return verdict;
    if (trial.finding.crash.faultClass == FaultClass::Exception)
        found->block(withinContract, {}, ruling->why, {text::f3ContractFix()});
    else
        found->warn(inProportion, {}, ruling->why, {text::f3ProportionFix()});
    return verdict;
}

} // namespace assay
