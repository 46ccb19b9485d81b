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

bool canTake(const Plan& plan, const Type& type, const Value& value)
{
    const bool takesPointer = type.isPointer() || isUnresolved(type);
    return match(
        value,
        [&](const value::Out&) {
            return takesPointer && type.base != BaseType::Function && !pointeeOf(type).isVoid();
        },
        [&](const value::Text&) { return takesPointer; },
        [&](const value::ScratchAddress&) { return takesPointer; },
        [&](const value::Scratch& passed) {
            const Scratch* scratch = plan.scratchNamed(passed.scratch);
            return !scratch || isUnresolved(type) || plan.target.language != Language::C ||
                   (scratch->kind == ScratchKind::Size) != type.isPointer();
        },
        [&](const value::Number&) { return !type.isPointer() || isNullLiteral(value); },
        [&](const value::LengthOf&) { return !type.isPointer(); },
        [&](const value::CapacityOf&) { return !type.isPointer(); },
        [&](const value::Flags&) { return !type.isPointer(); },
        [&](const value::Bounded&) { return !type.isPointer(); }, [](const auto&) { return true; });
}

void checkArgument(const Subject& subject, const CallSite& site, const Parameter& parameter,
                   const Value& value, Checked& found)
{
    const std::string& symbol = site.function.symbol;
    const std::string& name = parameter.name;
    const Type& type = parameter.type;
    if (const auto* input = std::get_if<value::Input>(&value)) {
        const Slice* slice = subject.plan.slice(input->slice);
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
    } else if (!canTake(subject.plan, type, value)) {
        found.block(valueType, site.place(name), text::s2ValueType(name, symbol, type.name),
                    passFittingResource(subject, site, parameter));
    }
}

void checkBinding(const Subject& subject, const CallSite& site, Checked& found)
{
    const auto number = subject.index.resourceNumber(site.call.binds);
    if (!number || subject.plan.target.language != Language::C)
        return;
    const Resource& resource = subject.plan.resources[*number];
    const Type& returns = site.function.returns;
    const bool isHandle = resource.storage == Storage::Handle;
    if (isHandle ? fitOf(resource, returns) != Fit::Wrong : site.passing(resource.id) != nullptr)
        return;
    const Fix fix = returns.isPointer()
                        ? Fix{text::mendRetype(resource.id, returns.name),
                              {edit::Declare{Resource{resource.id, returns}}}}
                        : Fix{text::mendForget(resource.id, site.step.id),
                              {changedCall(site.step, [](Call& call) { call.binds.clear(); })}};
    if (!isHandle)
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
