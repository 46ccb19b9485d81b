// S2: each argument, and each bound result, has a type that its parameter or resource can take.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/match.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code typeConfusion{"S2.TYPE_CONFUSION"};
constexpr Code resourceType{"S2.RESOURCE_TYPE"};
constexpr Code valueType{"S2.VALUE_TYPE"};
constexpr Code bindType{"S2.BIND_TYPE"};

// Two names that no compiler has seen may be typedefs of one type.
Severity severityOfMismatch(const Type& left, const Type& right)
{
    return blockUnless(isUnresolved(left) || isUnresolved(right));
}

Fix passFittingResource(const Subject& subject, const CallSite& site, const Parameter& parameter)
{
    for (const Resource& resource : subject.plan.resources) {
        const Step* binder = subject.index.binderOf(resource.id);
        if (binder && fitOf(resource, parameter.type) == Fit::Exact &&
            subject.index.orderOf(binder->id) < subject.index.orderOf(site.step.id))
            return passInstead(site, parameter.name, value::Resource{resource.id},
                               text::mendPass(resource.id, parameter.name));
    }
    return passNeutral(site, parameter.name);
}

bool canTake(const PlanIndex& index, const Type& type, const Value& value)
{
    const bool takesPointer = type.isPointer() || isUnresolved(type);
    const bool takesNumber = !type.isPointer() && type.base != BaseType::Record;
    const bool takesData = takesPointer && type.base != BaseType::Function;
    if (type.isReference && isNullLiteral(value))
        return false;
    return match(
        value, [&](const value::Out&) { return takesData && !pointeeOf(type).isVoid(); },
        [&](const value::Text&) { return takesData && type.base != BaseType::Record; },
        [&](const value::Null&) { return type.isPointer() || type.base != BaseType::Record; },
        [&](const value::ScratchAddress&) { return takesData; },
        [&](const value::EndOf&) { return type.isBytePointer() || isUnresolved(type); },
        [&](const value::Scratch& passed) {
            const Scratch* scratch = index.scratch(passed.scratch);
            return !scratch || fitOf(*scratch, type) != Fit::Wrong;
        },
        [&](const value::Number&) {
            return takesNumber || (type.isPointer() && isNullLiteral(value));
        },
        [&](const value::LengthOf&) { return takesNumber; },
        [&](const value::CapacityOf&) { return takesNumber; },
        [&](const value::TurnOf&) { return takesNumber; },
        [&](const value::Flags&) { return takesNumber; },
        [&](const value::Bounded&) { return takesNumber; }, [](const auto&) { return true; });
}

void checkArgument(const Subject& subject, const CallSite& site, const Parameter& parameter,
                   const Value& value, Checked& found)
{
    const std::string& symbol = site.function.symbol;
    const std::string& name = parameter.name;
    const Type& type = parameter.type;
    if (const auto* input = std::get_if<value::Input>(&value)) {
        const Slice* slice = subject.index.slice(input->slice);
        if (slice && fitOf(*slice, type) == Fit::Wrong)
            found.block(
                typeConfusion, site.place(name),
                text::s2TypeConfusion(name, symbol, type.name, slice->id, slice->kind.word()),
                passFittingResource(subject, site, parameter));
    } else if (const auto* whole = std::get_if<value::Resource>(&value)) {
        const auto number = subject.index.resourceNumber(whole->resource);
        const Resource* resource = number ? &subject.plan.resources[*number] : nullptr;
        if (resource && fitOf(*resource, type) == Fit::Wrong)
            found.report(
                severityOfMismatch(resource->type, type), resourceType, site.place(name),
                text::s2ResourceType(name, symbol, type.name, resource->id, resource->type.name),
                passFittingResource(subject, site, parameter));
    } else if (!canTake(subject.index, type, value)) {
        found.block(valueType, site.place(name), text::s2ValueType(name, symbol, type.name),
                    passFittingResource(subject, site, parameter));
    }
}

// A void function that adds a reference gives its argument.
bool canMake(const PlanIndex& index, const CallSite& site, const Resource& resource)
{
    const Type& returns = site.function.returns;
    const Type& held = resource.type;
    if (resource.storage == Storage::Object && !returns.isVoid() && !site.passing(resource.id))
        return returns.indirection == held.indirection && sameBase(returns, held);
    if (resource.storage != Storage::Handle)
        return site.passing(resource.id) != nullptr;
    if (returns.isVoid())
        return std::ranges::any_of(site.call.arguments, [&](const Argument& argument) {
            const std::string* id = resourceOf(argument.value);
            const Resource* counted = id ? index.resource(*id) : nullptr;
            return site.function.contract.has(argument.parameter, Property::Referenced) &&
                   (!counted || fitOf(*counted, held) != Fit::Wrong);
        });
    if (!returns.isPointer() && !isUnresolved(returns))
        return false;
    return fitOf(Resource{.type = returns}, held) != Fit::Wrong ||
           (held.bases.empty() && fitOf(resource, returns) != Fit::Wrong);
}

// Harness Forge's C++ plans spell their types too loosely to be judged.
void checkBinding(const Subject& subject, const CallSite& site, Checked& found)
{
    const Resource* bound =
        site.call.binds.empty() ? nullptr : subject.index.resource(site.call.binds);
    if (!bound || (subject.plan.target.language != Language::C && isUnresolved(bound->type)) ||
        canMake(subject.index, site, *bound))
        return;
    const Resource& resource = *bound;
    const Type& returns = site.function.returns;
    const bool isReturned =
        resource.storage == Storage::Handle || resource.storage == Storage::Object;
    const Fix fix = returns.isPointer()
                        ? Fix{text::mendRetype(resource.id, returns.name),
                              {edit::Declare{Resource{resource.id, returns}}}}
                        : Fix{text::mendForget(resource.id, site.step.id),
                              {changedCall(site.step, [](Call& call) { call.binds.clear(); })}};
    if (!isReturned)
        found.block(bindType, site.place(), text::s2BindUnseen(site.step.id, resource.id), fix);
    else
        found.report(
            returns.isPointer() ? severityOfMismatch(resource.type, returns) : Severity::Block,
            bindType, site.place(),
            text::s2BindType(site.function.symbol, returns.name, resource.id, resource.type.name),
            fix);
}

} // namespace

void checkTypes(const Subject& subject, const CallSite& site, Checked& found)
{
    for (const Parameter& parameter : site.function.parameters) {
        if (const Value* value = site.valueOf(parameter.name))
            checkArgument(subject, site, parameter, *value, found);
    }
    checkBinding(subject, site, found);
}

} // namespace assay
