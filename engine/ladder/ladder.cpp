#include "engine/ladder/ladder.h"

#include "engine/ladder/audit/audit_checks.h"
#include "engine/ladder/blame/finding_blame.h"
#include "engine/ladder/control/byte_control.h"
#include "engine/ladder/fault_sites.h"
#include "engine/ladder/gates/finding_gates.h"
#include "engine/ladder/jvm/bare_runs.h"
#include "engine/ladder/jvm/jvm_evidence.h"
#include "engine/ladder/oracles/second_oracles.h"
#include "engine/ladder/placement.h"
#include "engine/program/program_replayer.h"
#include "model/message/texts/closed.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

FindingGateResult decide(FindingGate gate, const std::function<Verdict()>& check)
{
    try {
        return {gate, check()};
    } catch (const Error& error) {
        return {gate, NotRun{error.message()}};
    }
}

Verdict loadAndReproduce(FindingTrial& trial)
{
    const auto input = std::ranges::find(trial.finding.inputs, false, &FindingInput::isLog);
    if (input == trial.finding.inputs.end() ||
        trial.rig.subject().origin().kind == SubjectKind::Log)
        return NotRun{text::ladderOnlyLog()};
    trial.original = trial.input = readBytes(trial.project / input->kept);
    return checkReproduction(trial);
}

Seconds firstTimeLimit(const FindingTrial& trial)
{
    const int seconds = trial.rig.subject().origin().knobs.timeoutSeconds;
    return trial.isHang() ? FindingTrial::hangTime
                          : Seconds(seconds > 0 ? seconds : Knobs().timeoutSeconds);
}

// The evidence of rungs 3 to 5, for a finding that could use it.
void gatherMemoryEvidence(FindingTrial& trial)
{
    Judgement& judgement = trial.judgement;
    if (!trial.reproduces() || !violatesMemorySafety(trial.finding.crash.faultClass) ||
        judgement.blame.party == Party::Harness)
        return;
    if (!runBudgetOf(trial.rig.backends()).asksOracles) {
        judgement.whyControlUnmeasured = text::programTooSlowForOracles();
        judgement.opinions = {{Oracle::Valgrind, Outcome::NotRun, judgement.whyControlUnmeasured}};
        return;
    }
    judgement.opinions = askSecondOracles(trial);
    try {
        judgement.control = measureControl(trial);
    } catch (const Error& error) {
        judgement.whyControlUnmeasured = error.message();
    }
}

} // namespace

FindingContext FindingContext::of(FindingStore& store)
{
    return {store.folder(), store.findings(), store.knownBugs()};
}

Ladder::Ladder(TriageSubject& subject, IgnoredFrames ignored)
    : m_rig(std::make_unique<LadderRig>(subject, std::move(ignored)))
{
}

Ladder::~Ladder() = default;

Judgement Ladder::judge(const Finding& finding, const FindingContext& context, const Job& job) const
{
    FindingTrial trial{*m_rig, finding, job, context.project};
    trial.timeLimit = firstTimeLimit(trial);
    Judgement& judgement = trial.judgement;
    if (finding.judgement)
        judgement.attached = finding.judgement->attached;
    const auto run = [&](FindingGate gate, const std::function<Verdict()>& check) {
        job.throwIfCancelled();
        judgement.gates.push_back(decide(gate, check));
    };

    run(FindingGate::F1, [&] { return loadAndReproduce(trial); });
    run(FindingGate::F2, [&] { return checkMinimised(trial); });
    if (ranOnJvm(finding)) {
        gatherJvmEvidence(trial);
        run(FindingGate::F3, [&] { return checkRuling(trial); });
        run(FindingGate::F4, [&] { return checkJitVariant(trial); });
        run(FindingGate::F5, [&] { return checkJazzerArtefact(trial); });
    } else {
        judgement.blame = decideBlame(trial);
        run(FindingGate::F3, [&] { return checkBlame(judgement.blame); });
        run(FindingGate::F4, [&] { return checkVariants(trial); });
        run(FindingGate::F5, [&] { return checkArtefact(trial); });
        gatherMemoryEvidence(trial);
    }
    run(FindingGate::F6, [&] { return checkNovelty(finding, context); });
    return placed(finding, std::move(judgement));
}

FindingGateResults Ladder::audit(std::span<const Finding> findings, const Path& project,
                                 const Job& job) const
{
    using Check = Verdict (*)(const AuditedSet&);
    constexpr std::pair<FindingGate, Check> checks[] = {{FindingGate::A1, auditCircularity},
                                                        {FindingGate::A2, auditBaseline},
                                                        {FindingGate::A3, auditGrouping},
                                                        {FindingGate::A4, auditCapacity},
                                                        {FindingGate::A5, auditTransfer}};
    const AuditedSet set{*m_rig, findings, project, job};
    FindingGateResults results;
    for (const auto& check : checks) {
        job.throwIfCancelled();
        results.push_back(decide(check.first, [&] {
            return findings.empty() ? NotApplicable{text::auditNoFindings()} : check.second(set);
        }));
    }
    return results;
}

} // namespace assay
