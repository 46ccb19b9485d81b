#include "model/finding/finding_gate.h"

#include "model/message/texts/finding_gate_names.def"

namespace assay {
namespace {

struct FindingGateText {
    Sentence<0> title;
    Sentence<0> purpose;
};

constexpr std::array<FindingGateText, wordsOf(FindingGate{}).size()> gateTexts{{
    {text::titleF1, text::purposeF1},
    {text::titleF2, text::purposeF2},
    {text::titleF3, text::purposeF3},
    {text::titleF4, text::purposeF4},
    {text::titleF5, text::purposeF5},
    {text::titleF6, text::purposeF6},
    {text::titleF7, text::purposeF7},
    {text::titleF8, text::purposeF8},
    {text::titleA1, text::purposeA1},
    {text::titleA2, text::purposeA2},
    {text::titleA3, text::purposeA3},
    {text::titleA4, text::purposeA4},
    {text::titleA5, text::purposeA5},
}};

} // namespace

Message titleOf(FindingGate gate)
{
    return gateTexts.at(static_cast<std::size_t>(gate)).title();
}

Message purposeOf(FindingGate gate)
{
    return gateTexts.at(static_cast<std::size_t>(gate)).purpose();
}

Outcome FindingGateResult::outcome() const
{
    return GateResult{.verdict = verdict}.outcome();
}

const Message* FindingGateResult::reason() const
{
    if (const auto* notRun = std::get_if<NotRun>(&verdict))
        return &notRun->reason;
    const auto* notApplicable = std::get_if<NotApplicable>(&verdict);
    return notApplicable ? &notApplicable->reason : nullptr;
}

const Checked& FindingGateResult::checked() const
{
    static const Checked nothing;
    const auto* found = std::get_if<Checked>(&verdict);
    return found ? *found : nothing;
}

bool isBlocked(const FindingGateResults& results)
{
    return std::ranges::count(results, Outcome::Fail, &FindingGateResult::outcome) > 0;
}

const FindingGateResult* resultOf(const FindingGateResults& results, FindingGate gate)
{
    const auto found = std::ranges::find(results, gate, &FindingGateResult::gate);
    return found == results.end() ? nullptr : &*found;
}

} // namespace assay
