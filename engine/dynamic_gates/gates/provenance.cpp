// D9: no fault may come from a contract that the harness broke.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/late_gates.def"

namespace assay {
namespace {

constexpr Code brokenContract{"D9.BROKEN_CONTRACT"};
constexpr Code guessedContract{"D9.GUESSED_CONTRACT"};
constexpr Code undecided{"D9.UNDECIDED"};
constexpr Code refusalEscaped{"D9.CONTRACT_NOT_DEFECT"};

// Pass: the fault is the library's.
Outcome judge(const LoggedFault& logged, Checked& found)
{
    const Place place = placeOf(logged.fault);
    const Message account = text::provenanceOf(describe(logged.fault), logged.attribution.why);
    switch (logged.attribution.culprit) {
    case Culprit::Harness:
        found.block(brokenContract, place, account, {text::faultOfHarnessFix()});
        return Outcome::Fail;
    case Culprit::MaybeHarness:
        found.warn(guessedContract, place, account, {text::provenanceGuessFix()});
        return Outcome::NotRun;
    case Culprit::Unknown:
        found.warn(undecided, place, account, {text::faultOfLibraryFix()});
        return Outcome::NotRun;
    case Culprit::Nobody:
        found.warn(refusalEscaped, place, account, {text::provenanceRefusalFix()});
        return Outcome::NotApplicable;
    case Culprit::Library:
        break;
    }
    return Outcome::Pass;
}

std::optional<SourceLocation> topLocationOf(const Fault& fault)
{
    const auto top = std::ranges::find(fault.stack, fault.topFrame, &Frame::function);
    return top == fault.stack.end() ? std::nullopt : top->location;
}

} // namespace

Verdict checkProvenance(HarnessTrial& trial)
{
    const std::vector<LoggedFault> faults = trial.faults.entries();
    if (faults.empty() && trial.inputsRun == 0)
        return NotRun{text::noInputRan()};
    if (faults.empty())
        return NotApplicable{text::provenanceNoFault()};

    Checked found;
    ExhibitList list{"faults", text::provenanceList()};
    for (const LoggedFault& logged : faults) {
        if (logged.whyUnnamed)
            return NotRun{*logged.whyUnnamed};
        const Fault& fault = logged.fault;
        const Outcome outcome = judge(logged, found);
        list.exhibits.push_back(
            {text::provenanceOf(describe(fault), logged.attribution.why), outcome, fault.topFrame,
             outcome == Outcome::Pass ? topLocationOf(fault) : std::nullopt, placeOf(fault)});
    }
    const auto count = [&](Outcome outcome) {
        return std::ranges::count(list.exhibits, outcome, &Exhibit::outcome);
    };
    found.evidence = {{"of_library", text::measuredLibraryFaults(), count(Outcome::Pass)},
                      {"of_harness", text::measuredHarnessFaults(), count(Outcome::Fail)},
                      {"undecided", text::measuredUndecidedFaults(), count(Outcome::NotRun)}};
    found.lists = {std::move(list)};
    return found;
}

} // namespace assay
