// F5: a fault that no detector vouches for, and that only the instrumented build has, is the
// instrumentation's.
#include "engine/ladder/gates/finding_gates.h"
#include "engine/program/program_replayer.h"
#include "model/message/texts/closed.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code artefact{"F5.INSTRUMENTATION_ARTIFACT"};
constexpr Code onlyInstrumented{"F5.ONLY_INSTRUMENTED"};

enum class Silence {
    Expected, // a detector named a violation that need not crash
    Doubtful, // the optimiser, larger frames or a limit on memory may explain it
    Damning,
};

Silence meaningOfSilence(FaultClass faultClass)
{
    switch (faultClass) {
    case FaultClass::Assertion:
    case FaultClass::Exception:
    case FaultClass::Timeout:
        return Silence::Damning;
    case FaultClass::Other:
    case FaultClass::NullAccess:
    case FaultClass::WildAccess:
    case FaultClass::Arithmetic:
    case FaultClass::StackExhaustion:
    case FaultClass::OutOfMemory:
        return Silence::Doubtful;
    default:
        return Silence::Expected;
    }
}

Silence meaningOfSilence(const CrashRecord& crash)
{
    return crash.kind.starts_with("exit-") ? Silence::Damning : meaningOfSilence(crash.faultClass);
}

Verdict checkProgramAlone(const FindingTrial& trial, const ProgramRunner& runner)
{
    const std::unique_ptr<ReplaySession> alone = runner.openReplayUnder(ProgramWatch::Nothing);
    if (!alone)
        return NotApplicable{text::programReplayedAsItIs()};
    const auto faultsOn = [&](std::string_view input) {
        return !alone->run(input, {trial.timeLimit, false}, trial.job.stop).reports.empty();
    };
    return verdictOnPlainRun(trial, std::ranges::any_of(trial.inputs(), faultsOn),
                             text::programArtefactFix());
}

} // namespace

Verdict verdictOnPlainRun(const FindingTrial& trial, bool faults, const Message& fix)
{
    Checked found{.evidence = {{"faults_uninstrumented", text::f5FaultsPlain(), faults}}};
    const Silence silence = faults ? Silence::Expected : meaningOfSilence(trial.finding.crash);
    if (silence == Silence::Damning)
        found.block(artefact, {}, text::f5Artefact(trial.finding.crash.kind), {fix});
    else if (silence == Silence::Doubtful)
        found.warn(onlyInstrumented, {}, text::f5Doubtful(trial.finding.crash.kind), {fix});
    return found;
}

Verdict checkArtefact(const FindingTrial& trial)
{
    trial.requireReproduction();
    if (const ProgramRunner* runner = programRunnerOf(trial.rig.backends()))
        return checkProgramAlone(trial, *runner);
    if (!trial.rig.isBuiltByAssay())
        return NotRun{text::ladderNeedsSources()};
    const Flavour first = trial.rig.subject().flavour();
    if (first.sanitizers.empty())
        return NotApplicable{text::f5NoSanitizer()};

    const LadderBuild plain = trial.rig.build(plainFlavour(first.optimisation), trial.job);
    const bool faults =
        trial.seek(plain, trial.inputs(), [](const SeenFault&) { return true; }).found.has_value();
    return verdictOnPlainRun(trial, faults, text::f5Fix());
}

} // namespace assay
