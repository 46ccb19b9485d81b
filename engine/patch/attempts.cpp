#include "engine/patch/attempts.h"

#include "engine/batch/doubt.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "model/append.h"
#include "model/message/texts/batch.def"
#include "model/message/texts/patch.def"

#include <algorithm>

namespace assay::patch {
namespace {

constexpr int mostSlotsInRound = 3;
constexpr int mostUntriggeredPursued = 8;
constexpr double dueOfUntriggered = 0.2; // of an accepted harness's

std::vector<Message> blocksIn(const GateResults& gates, std::span<const Gate> excused = {})
{
    std::vector<Message> reasons;
    for (const GateResult& result : gates) {
        for (const Violation& violation : result.violations()) {
            if (violation.severity == Severity::Block &&
                std::ranges::count(excused, result.gate) == 0)
                reasons.push_back(text::blockedBy(violation.code, violation.message));
        }
    }
    return reasons;
}

// The gates run on the unpatched code, where a sample of the library's may well have the fault.
std::vector<Message> blocksIn(const Certificate& certificate,
                              const std::vector<CrashRecord>& targets)
{
    const auto isExpected = [&](const Fault& fault) {
        return !isCrash(fault) || std::ranges::any_of(targets, [&](const CrashRecord& target) {
            return shortName(target.topFrame) == shortName(fault.topFrame);
        });
    };
    constexpr std::array judgeFaults{Gate::D3, Gate::D9};
    return std::ranges::all_of(certificate.faults, isExpected)
               ? blocksIn(certificate.gates, judgeFaults)
               : blocksIn(certificate.gates);
}

Admission admissionOf(const PatchCandidate& candidate, const Backends& backends)
{
    if (candidate.lifted)
        return {candidate.lifted->staticGates, candidate.lifted->emitted};
    if (candidate.source)
        return {{}, Emitted{.harness = *candidate.source}};
    return admit(candidate.plan, false, backends);
}

// A plan of the project's that has the same name is left alone.
void fitTo(const TestStand& stand, PatchCandidate& candidate, std::size_t number)
{
    Plan& plan = candidate.plan;
    plan.knobs.sanitizers = stand.knobs.sanitizers;
    plan.knobs.optimisation = stand.knobs.optimisation;
    if (!candidate.isUsers)
        plan.name = "patch_" + std::to_string(number) + "_" + plan.name;
}

// From the latest harness that feeds its input to the same function.
void inheritCorpus(PatchCandidate& candidate, const std::deque<TriedHarness>& earlier)
{
    const auto entryOf = [](const Plan& plan) {
        return plan.entryCall() ? plan.entryCall()->call()->function : "";
    };
    const auto kin = std::find_if(earlier.rbegin(), earlier.rend(), [&](const TriedHarness& other) {
        return !other.isOut() && entryOf(other.twin->candidate().plan) == entryOf(candidate.plan);
    });
    if (kin != earlier.rend())
        append(candidate.inputs, kin->hunter->harmless(Side::After));
}

} // namespace

bool TriedHarness::isOut() const
{
    return record.outcome == AttemptOutcome::Blocked ||
           record.outcome == AttemptOutcome::DoesNotBuild || !hunter;
}

Attempts::Attempts(const TestStand& stand, int wanted, std::stop_source settled)
    : m_stand(stand), m_wanted(wanted), m_settled(std::move(settled))
{
}

HarnessAttempt Attempts::judge(PatchCandidate candidate, Seconds time, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    const int position = tried();
    fitTo(m_stand, candidate, position + 1);
    TriedHarness& tried = m_tried.emplace_back();
    tried.record = {candidate.plan.name, candidate.isUsers ? "user" : candidate.plan.producer};
    Admission admission = admissionOf(candidate, m_stand.backends);
    if (isBlocked(admission.gates) || !admission.emitted) {
        turnDown(tried, AttemptOutcome::Blocked, blocksIn(admission.gates));
        return tried.record;
    }
    inheritCorpus(candidate, m_tried);
    tried.twin = std::make_unique<TwinHarness>(m_stand, position, std::move(candidate),
                                               std::move(*admission.emitted));
    tried.hunter = std::make_unique<Hunter>(m_stand, *tried.twin);
    lock.unlock();

    work(tried, time, stop);
    if (isAccepted(tried))
        work(tried, m_stand.slot, stop);

    lock.lock();
    if (isAccepted(tried))
        tried.record.outcome = AttemptOutcome::Accepted;
    return tried.record;
}

void Attempts::count(HarnessAttempt record)
{
    const std::scoped_lock lock(m_mutex);
    m_tried.push_back({std::move(record)});
}

bool Attempts::pursue(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    const int acceptedSoFar = accepted();
    int untriggeredLeft = acceptedSoFar < m_wanted ? mostUntriggeredPursued : 0;
    TriedHarness* chosen = nullptr;
    double least = 0;
    for (TriedHarness& tried : m_tried) {
        const bool isIn = isAccepted(tried);
        if (tried.isOut() || (!isIn && untriggeredLeft-- <= 0))
            continue;
        const double had = tried.secondsAllotted / (isIn ? 1 : dueOfUntriggered);
        if (chosen == nullptr || had < least) {
            chosen = &tried;
            least = had;
        }
    }
    if (chosen == nullptr)
        return false;
    const Seconds time = m_stand.slot * std::min(++chosen->rounds + 1, mostSlotsInRound);
    chosen->secondsAllotted += time.count();
    lock.unlock();
    work(*chosen, time, stop);
    return true;
}

int Attempts::tried() const
{
    const std::scoped_lock lock(m_mutex);
    return static_cast<int>(m_tried.size());
}

int Attempts::accepted() const
{
    const std::scoped_lock lock(m_mutex);
    return static_cast<int>(std::ranges::count_if(
        m_tried, [&](const TriedHarness& tried) { return isAccepted(tried); }));
}

std::deque<TriedHarness>& Attempts::all()
{
    for (TriedHarness& tried : m_tried) {
        if (!tried.hunter)
            continue;
        tried.record.before = tried.hunter->effort(Side::Before);
        tried.record.after = tried.hunter->effort(Side::After);
        if (tried.isOut())
            continue;
        const bool isIn = isAccepted(tried);
        tried.record.outcome = isIn ? AttemptOutcome::Accepted : AttemptOutcome::DidNotTrigger;
        tried.record.reasons.clear();
        if (!isIn && m_stand.ledger.standingOf(tried.twin->attempt()).triggers)
            tried.record.reasons = {text::patchGatesNotReached()};
    }
    return m_tried;
}

bool Attempts::isAccepted(const TriedHarness& tried) const
{
    const std::scoped_lock lock(m_mutex);
    return tried.passedGates && !tried.isOut() &&
           m_stand.ledger.standingOf(tried.twin->attempt()).triggers;
}

void Attempts::work(TriedHarness& tried, Seconds time, const std::stop_token& stop)
{
    try {
        if (isAccepted(tried))
            tried.hunter->seekSibling(time, stop);
        else
            tried.hunter->seekTrigger(time, stop);
        review(tried, stop);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        turnDown(tried, AttemptOutcome::DoesNotBuild,
                 blocksIn(harnessNotBuilt(tried.twin->emitted(), error)));
    }
    if (!isAccepted(tried))
        tried.twin->rest();
}

void Attempts::review(TriedHarness& tried, const std::stop_token& stop)
{
    const HarnessStanding standing = m_stand.ledger.standingOf(tried.twin->attempt());
    if (standing.conviction)
        turnDown(tried, AttemptOutcome::Blocked,
                 {text::blockedBy("D9.BROKEN_CONTRACT", *standing.conviction)});
    else if (standing.triggers || standing.hasWitness)
        gate(tried, stop);
    if (m_stand.ledger.isSettled())
        m_settled.request_stop();
}

// The check's own fuzzing stands in for gate D8, and its ledger for D9.
void Attempts::gate(TriedHarness& tried, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    if (std::exchange(tried.wentToGates, true))
        return;
    lock.unlock();

    const PatchCandidate& candidate = tried.twin->candidate();
    std::optional<Certificate> certificate;
    if (candidate.lifted || !candidate.source) {
        const CertifyOptions options{.campaignSeconds = 0,
                                     .costlyGates = false,

                                     .authored = candidate.lifted ? &*candidate.lifted : nullptr};
        certificate = m_stand.rig.certify(candidate.plan, options, Job{stop}).certificate;
    }
    std::vector<Message> blocks =
        certificate ? blocksIn(*certificate, m_stand.ledger.targets()) : std::vector<Message>();

    lock.lock();
    tried.certificate = std::move(certificate);
    if (!blocks.empty())
        return turnDown(tried, AttemptOutcome::Blocked, std::move(blocks));
    tried.passedGates = true;
    m_stand.ledger.admit(tried.twin->attempt());
}

void Attempts::turnDown(TriedHarness& tried, AttemptOutcome outcome, std::vector<Message> reasons)
{
    const std::scoped_lock lock(m_mutex);
    tried.record.outcome = outcome;
    tried.record.reasons = std::move(reasons);
    if (tried.twin)
        m_stand.ledger.exclude(tried.twin->attempt());
}

} // namespace assay::patch
