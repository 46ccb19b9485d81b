// F8: what a reader might assume, and was not shown.
#include "engine/ladder/gates/finding_gates.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

void addGate(const FindingGateResult& result, std::vector<Message>& unproved)
{
    if (result.outcome() == Outcome::NotRun)
        unproved.push_back(
            text::f8GateNotRun(titleOf(result.gate), wordFor(result.gate), *result.reason()));
    if (result.gate != FindingGate::F4 && result.gate != FindingGate::F5)
        return;
    for (const Violation& violation : result.checked().violations)
        unproved.push_back(violation.message);
}

} // namespace

std::vector<Message> whatIsUnproved(const Finding& finding, const Judgement& judgement)
{
    std::vector<Message> unproved;
    for (const RungStanding& rung : judgement.rungs) {
        if (!rung.reached)
            unproved.push_back(
                text::f8Rung(rung.number, claimOfRung(rung.number, rung.ladder), rung.needs));
    }
    if (const auto& count = judgement.reproduction; count && count->hits < count->runs)
        unproved.push_back(text::f8Rate(count->hits, count->runs));
    if (judgement.reproduction && finding.crash.faultClass == FaultClass::Timeout)
        unproved.push_back(text::f8Hang(finding.origin.knobs.timeoutSeconds));
    for (const FindingGateResult& result : judgement.gates)
        addGate(result, unproved);
    if (std::ranges::count(judgement.control, false, &ByteControl::complete) > 0)
        unproved.push_back(text::f8ControlPartial());
    if (!judgement.attached.empty())
        unproved.push_back(text::f8AttachedUnchecked());
    if (!finding.origin.platform.empty())
        unproved.push_back(text::f8OnePlatform(finding.origin.platform));
    return unproved;
}

Verdict checkExclusions(const Judgement& judgement)
{
    return Checked{.evidence = {{"unestablished", text::f8Count(),
                                 std::int64_t{std::ssize(judgement.unproved)}}}};
}

} // namespace assay
