#include "model/verdict/verdict.h"

#include "model/match.h"

namespace assay {
namespace {

const Checked& checkedOrNothing(const Verdict& verdict)
{
    static const Checked nothing;
    const auto* checked = std::get_if<Checked>(&verdict);
    return checked ? *checked : nothing;
}

int countIn(const std::vector<Violation>& violations, Severity severity)
{
    return static_cast<int>(std::ranges::count(violations, severity, &Violation::severity));
}

} // namespace

void Checked::report(Severity severity, Code code, Place place, Message message, Fix fix)
{
    violations.push_back(
        {std::string(code.word), severity, std::move(place), std::move(message), std::move(fix)});
}

void Checked::block(Code code, Place place, Message message, Fix fix)
{
    report(Severity::Block, code, std::move(place), std::move(message), std::move(fix));
}

void Checked::warn(Code code, Place place, Message message, Fix fix)
{
    report(Severity::Warn, code, std::move(place), std::move(message), std::move(fix));
}

void Checked::note(Code code, Place place, Message message, Fix fix)
{
    report(Severity::Info, code, std::move(place), std::move(message), std::move(fix));
}

Outcome GateResult::outcome() const
{
    return match(
        verdict, [](const NotRun&) { return Outcome::NotRun; },
        [](const NotApplicable&) { return Outcome::NotApplicable; },
        [](const Checked& checked) {
            return countIn(checked.violations, Severity::Block) > 0 ? Outcome::Fail : Outcome::Pass;
        });
}

const Message* GateResult::reason() const
{
    if (const auto* notRun = std::get_if<NotRun>(&verdict))
        return &notRun->reason;
    const auto* notApplicable = std::get_if<NotApplicable>(&verdict);
    return notApplicable ? &notApplicable->reason : nullptr;
}

const std::vector<Violation>& GateResult::violations() const
{
    return checkedOrNothing(verdict).violations;
}

const std::vector<Measurement>& GateResult::evidence() const
{
    return checkedOrNothing(verdict).evidence;
}

const std::vector<ExhibitList>& GateResult::lists() const
{
    return checkedOrNothing(verdict).lists;
}

int countViolations(const GateResults& results, Severity severity)
{
    int count = 0;
    for (const GateResult& result : results)
        count += countIn(result.violations(), severity);
    return count;
}

bool isBlocked(const GateResults& results)
{
    return countViolations(results, Severity::Block) > 0;
}

const GateResult* resultOf(const GateResults& results, Gate gate)
{
    const auto found = std::ranges::find(results, gate, &GateResult::gate);
    return found == results.end() ? nullptr : &*found;
}

} // namespace assay
