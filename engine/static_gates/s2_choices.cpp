// S2: a number stays in its range, and a constant is one that its parameter knows.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/sizes.h"
#include "model/match.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code outOfRange{"S2.OUT_OF_RANGE"};
constexpr Code notAmong{"S2.NOT_AMONG"};

bool canLeave(const PlanIndex& index, const Step& step, const Value& value,
              const claim::Range& range)
{
    const auto outside = [&](std::optional<std::int64_t> number) {
        return number && (*number < range.min || *number > range.max);
    };
    if (const auto* bounded = std::get_if<value::Bounded>(&value))
        return outside(bounded->min) || outside(bounded->max);
    if (const auto* choice = std::get_if<value::OneOf>(&value))
        return std::ranges::any_of(choice->options,
                                   [&](std::string_view each) { return outside(integerIn(each)); });
    if (const Slice* slice = bytesBehind(index, value); slice && slice->fixedWidth()) {
        const std::size_t bits = std::min<std::size_t>(8 * *slice->fixedWidth(), 62);
        return outside(0) || outside((std::int64_t{1} << bits) - 1);
    }
    if (std::holds_alternative<value::TurnOf>(value))
        return outside(0) ||
               outside(static_cast<std::int64_t>(largestAt(index, step, value).value_or(0)));
    return outside(integerIn(value));
}

void checkRange(const PlanIndex& index, const CallSite& site, const Fact& fact, Checked& found)
{
    const auto* range = std::get_if<claim::Range>(&fact.claim);
    const Value* value = range ? site.valueOf(range->parameter) : nullptr;
    if (!value || !canLeave(index, site.step, valueAt(index, site.step, *value), *range))
        return;
    const auto& [name, min, max] = *range;
    const std::string* slice = sliceOf(*value);
    const std::string nearest =
        std::to_string(std::max(min, std::min(max, integerIn(*value).value_or(min))));
    found.report(
        severityOf(fact), outOfRange, site.place(name),
        text::s2OutOfRange(name, site.function.symbol, min, max, describeSource(fact)),
        slice ? passInstead(site, name, value::Bounded{*slice, min, max}, text::mendBound(min, max))
              : passInstead(site, name, value::Number{nearest}, text::mendPass(nearest, name)));
}

// The value of a number or an expression cannot be held against a name.
bool canStray(const Value& value, const claim::Among& among)
{
    const auto isStranger = [&](const std::string& name) {
        return !integerIn(std::string_view(name)) &&
               name.find_first_of("|(") == std::string::npos &&
               std::ranges::count(among.constants, name) == 0;
    };
    return match(
        value, [&](const value::Constant& constant) { return isStranger(constant.name); },
        [&](const value::OneOf& choice) { return std::ranges::any_of(choice.options, isStranger); },
        [&](const value::Flags& bits) {
            return !among.areFlags || std::ranges::any_of(bits.flags, isStranger);
        },
        [](const value::Input&) { return true; }, [](const value::Bounded&) { return true; },
        [](const auto&) { return false; });
}

bool hasRange(const Contract& contract, const std::string& name)
{
    return std::ranges::count(contract.all<claim::Range>(), name, &claim::Range::parameter) > 0;
}

void checkAmong(const CallSite& site, const Fact& fact, Checked& found)
{
    const auto* among = std::get_if<claim::Among>(&fact.claim);
    const Value* value = among ? site.valueOf(among->parameter) : nullptr;
    if (!value || among->constants.empty() || !canStray(*value, *among))
        return;
    const std::string& name = among->parameter;
    if (std::holds_alternative<value::Bounded>(*value) && hasRange(site.function.contract, name))
        return;
    const std::string* slice = sliceOf(*value);
    const std::string& first = among->constants.front();
    found.report(
        severityOf(fact), notAmong, site.place(name),
        text::s2NotAmong(site.function.symbol, describe(fact.claim), describeSource(fact)),
        slice ? passInstead(site, name, value::OneOf{*slice, among->constants},
                            text::mendChooseAmong(name))
              : passInstead(site, name, value::Constant{first}, text::mendPass(first, name)));
}

} // namespace

void checkChoices(const PlanIndex& index, const CallSite& site, Checked& found)
{
    for (const Fact& fact : site.function.contract.facts) {
        checkRange(index, site, fact, found);
        checkAmong(site, fact, found);
    }
}

} // namespace assay
