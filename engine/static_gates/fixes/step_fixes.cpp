#include "engine/static_gates/fixes/step_fixes.h"

#include "engine/static_gates/argument_types.h"
#include "model/message/texts/static_gates.def"
#include "model/plan/outline.h"

namespace assay {
namespace {

// The outermost step around `step`, or `step` itself, that does not hold `other` too.
const Step* branchApart(const Plan& plan, std::string_view step, std::string_view other)
{
    const auto mine = pathTo(plan.body, step);
    const auto theirs = pathTo(plan.body, other);
    const auto apart = std::ranges::mismatch(mine, theirs);
    return apart.in1 == mine.end() ? nullptr : *apart.in1;
}

bool needsOnlyWhatPrecedes(const PlanIndex& index, const Step& step, const Step& limit)
{
    return std::ranges::all_of(valuesOf(step), [&](const Value* value) {
        const std::string* resource = resourceOf(*value);
        const Step* binder = resource ? index.binderOf(*resource) : nullptr;
        const std::string* source = binder ? &binder->id : stepOf(*value);
        return !source || index.orderOf(*source) < index.orderOf(limit.id);
    });
}

} // namespace

void putArgument(Call& call, const std::string& parameter, Value value)
{
    const auto found = std::ranges::find(call.arguments, parameter, &Argument::parameter);
    if (found == call.arguments.end())
        call.arguments.push_back({parameter, std::move(value)});
    else
        found->value = std::move(value);
}

Edit changedCall(const Step& step, const std::function<void(Call&)>& change)
{
    Step changed = step;
    change(*changed.call());
    return edit::ReplaceStep{std::move(changed)};
}

Fix passInstead(const CallSite& site, const std::string& parameter, Value value, Message advice)
{
    return {std::move(advice),
            {changedCall(site.step, [&](Call& call) { putArgument(call, parameter, value); })}};
}

Fix passNeutral(const CallSite& site, const std::string& parameter)
{
    const Parameter* declared = site.function.parameter(parameter);
    const Value neutral = neutralValue(declared ? declared->type : Type{});
    const bool isNull = std::holds_alternative<value::Null>(neutral);
    return passInstead(site, parameter, neutral, text::mendPass(isNull ? "NULL" : "0", parameter));
}

Fix dropValue(const PlanIndex& index, const Step& step, const std::string& parameter)
{
    if (const auto site = index.site(&step))
        return passNeutral(*site, parameter);
    return childrenOf(step).empty() ? removeStep(step.id) : Fix{text::mendChangeTest(step.id)};
}

Fix changeKind(Slice slice, SliceKind kind, Message advice)
{
    slice.kind = kind;
    slice.remainder =
        slice.remainder || (slice.maxLength == 0 && slice.origin == SliceOrigin::Front);
    return {std::move(advice), {edit::Declare{std::move(slice)}}};
}

Fix removeStep(const std::string& step)
{
    return removeDeclaration({PlaceKind::Step, step});
}

Fix removeDeclaration(const Place& place)
{
    return {text::mendRemove(place.id), {edit::Remove{place}}};
}

Fix addGuard(const Plan& plan, const Step& step, const std::string& resource)
{
    if (step.call()) {
        return {text::mendGuard(resource),
                {changedCall(step, [&](Call& call) { call.guards.push_back(resource); })}};
    }
    const Step test{plan.freshId("if_" + resource), Choice{condition::Created{resource}}};
    return {text::mendGuard(resource),
            {edit::InsertStep{{Anchor::Before, step.id}, test},
             edit::MoveStep{step.id, {Anchor::EndOfFirstChild, test.id}}}};
}

Fix putInAttempt(const Plan& plan, const Step& step, std::vector<std::string> catches)
{
    const Step attempt{plan.freshId("try_" + step.id), Attempt{.catches = std::move(catches)}};
    return {text::mendAttempt(step.id),
            {edit::InsertStep{{Anchor::Before, step.id}, attempt},
             edit::MoveStep{step.id, {Anchor::EndOfFirstChild, attempt.id}}}};
}

Fix nameDestroyed(const Step& step, const std::string& resource)
{
    return {text::mendNameDestroyed(step.call()->function, resource),
            {changedCall(step, [&](Call& call) {
                const Value named = value::Resource{call.destroys};
                if (std::ranges::count(call.arguments, named, &Argument::value) > 0)
                    call.alsoDestroys.push_back(resource);
                else
                    call.destroys = resource;
            })}};
}

Fix bindResult(const Plan& plan, const CallSite& site)
{
    const Parameter* filled = filledParameterOf(site.function);
    const bool isObject = !filled && site.function.returns.base == BaseType::Record &&
                          !site.function.returns.isPointer();
    if (!filled && !isObject && !site.function.returns.isPointer())
        return {text::mendBindByHand(site.function.symbol)};
    const Value* passed = filled ? site.valueOf(filled->name) : nullptr;
    const auto* whole = passed ? std::get_if<value::Resource>(passed) : nullptr;
    Resource made{plan.freshId("result"), site.function.returns,
                  isObject ? Storage::Object : Storage::Handle};
    if (whole && plan.resource(whole->resource))
        made = *plan.resource(whole->resource);
    else if (filled)
        made = resourceFilledThrough(filled->type, made.id);
    return {text::mendBind(made.id), {edit::Declare{made}, changedCall(site.step, [&](Call& call) {
                                          call.binds = made.id;
                                          if (filled)
                                              putArgument(call, filled->name,
                                                          value::Resource{made.id});
                                      })}};
}

Fix moveAfter(const std::string& step, const std::string& other)
{
    return {text::mendMoveAfter(step, other), {edit::MoveStep{step, {Anchor::After, other}}}};
}

Fix useBeforeEnd(const PlanIndex& index, const Step& use, const std::string& ender,
                 const std::string& creator)
{
    const Plan& plan = index.plan();
    const Step* ending = branchApart(plan, ender, use.id);
    if (ending && branchApart(plan, use.id, ender) == &use &&
        index.orderOf(ender) < index.orderOf(use.id) &&
        needsOnlyWhatPrecedes(index, use, *ending)) {
        return {text::mendMoveBefore(use.id, ending->id),
                {edit::MoveStep{use.id, {Anchor::Before, ending->id}}}};
    }
    const Step* user = branchApart(plan, use.id, creator);
    return user && user->id != ender ? moveAfter(ender, user->id) : removeStep(use.id);
}

} // namespace assay
