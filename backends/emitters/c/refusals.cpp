#include "backends/emitters/c/refusals.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/types.h"
#include "backends/emitters/c/value_refusals.h"
#include "backends/emitters/source/grammar.h"
#include "model/match.h"
#include "model/message/texts/emit.def"

#include <set>

namespace assay::source {
namespace {

void checkType(const std::string& name, const Place& place)
{
    require(isTypeName(name), text::emitNotType(name), place);
}

void checkSlice(const Slice& slice, const Place& place)
{
    require(slice.kind.known().has_value(), text::emitUnknownSliceKind(slice.id, slice.kind.word()),
            place);
    require(slice.fixedWidth() || slice.remainder || slice.maxLength > 0,
            text::emitSliceUnbounded(slice.id), place);
}

void checkResource(const Resource& resource, const Place& place)
{
    const Type& type = resource.type;
    require(resource.storage != Storage::Object, text::emitObjectStorage(resource.id), place);
    checkType(type.name, place);
    require(!type.isVoid(), text::emitVoidObject(resource.id), place);
    if (isHeldByPointer(resource))
        require((holdsPointer(type) && !isArray(type)) || type.base == BaseType::Unknown,
                text::emitHandleNotPointer(resource.id, type.name), place);
    for (const auto& [field, expression] : resource.initialFields) {
        require(isField(field), text::emitNotField(field), place);
        require(isExpression(expression), text::emitNotExpression(expression), place);
    }
}

void checkScratch(const Plan& plan, const Scratch& scratch, const Place& place)
{
    if (scratch.kind == ScratchKind::Bytes)
        return;
    if (!scratch.cType.empty())
        checkType(scratch.cType, place);
    if (scratch.startsFrom.empty())
        return;
    const Slice* slice = plan.slice(scratch.startsFrom);
    const Scratch* buffer = plan.scratchNamed(scratch.startsFrom);
    require(slice ? !slice->fixedWidth() : buffer && buffer->kind == ScratchKind::Bytes,
            text::emitScratchStart(scratch.id, scratch.startsFrom), place);
}

void checkFunction(const Plan& plan, const Call& call, const Place& place)
{
    const Function* function = plan.function(call.function);
    require(function != nullptr, text::emitUnknownFunction(call.function), place);
    const Place declared{PlaceKind::Function, call.function};
    require(isIdentifier(function->symbol), text::emitNotSymbol(function->symbol), declared);
    checkType(function->returns.name, declared);
    for (const Parameter& parameter : function->parameters) {
        checkType(parameter.type.name, declared);
        require(call.argument(parameter.name) != nullptr,
                text::emitMissingArgument(function->symbol, parameter.name),
                {PlaceKind::Step, place.id, parameter.name});
    }
}

void checkCall(const Plan& plan, const Call& call, const Place& place)
{
    const Function& function = *plan.function(call.function);
    for (const Argument& argument : call.arguments) {
        const Place edge{PlaceKind::Step, place.id, argument.parameter};
        const Parameter* parameter = function.parameter(argument.parameter);
        require(parameter != nullptr || function.variadic,
                text::emitUnknownParameter(function.symbol, argument.parameter), edge);
        checkValue(plan, argument.value, parameter, edge);
    }
    for (const std::string& id : call.guards)
        checkValue(plan, value::Resource{id}, nullptr, place);
    for (const std::string& id : {call.binds, call.destroys}) {
        if (!id.empty())
            checkValue(plan, value::Resource{id}, nullptr, place);
    }
}

void checkSteps(const Plan& plan, const Sequence& steps, bool inLoop)
{
    for (const Step& step : steps) {
        const Place place{PlaceKind::Step, step.id};
        const auto check = [&](const Value& value) { checkValue(plan, value, nullptr, place); };
        match(
            step.action, [&](const Call& call) { checkCall(plan, call, place); },
            [&](const Assign& assign) {
                check(assign.target);
                check(assign.value);
            },
            [&](const Choice& choice) {
                match(
                    choice.when,
                    [&](const condition::Compare& compare) {
                        check(compare.left);
                        check(compare.right);
                    },
                    [](const condition::Sometimes&) {},
                    [&](const auto& test) { check(value::Resource{test.resource}); });
            },
            [&](const Exit& exit) {
                require(inLoop || exit.scope != ExitScope::Loop, text::emitExitOutsideLoop(step.id),
                        place);
            },
            [](const auto&) {});
        for (const Sequence* inner : childrenOf(step))
            checkSteps(plan, *inner, inLoop || std::holds_alternative<Loop>(step.action));
    }
}

} // namespace

void requireExpressible(const Plan& plan)
{
    std::set<Place> seen;
    const auto unique = [&](PlaceKind kind, const std::string& id) {
        Place place{kind, id};
        require(seen.insert(place).second, text::emitDuplicateId(id), place);
        return place;
    };
    for (const Slice& slice : plan.slices)
        checkSlice(slice, unique(PlaceKind::Slice, slice.id));
    for (const Resource& resource : plan.resources)
        checkResource(resource, unique(PlaceKind::Resource, resource.id));
    for (const Scratch& scratch : plan.scratch)
        checkScratch(plan, scratch, unique(PlaceKind::Scratch, scratch.id));
    // All functions first, since a value may refer to a later call.
    for (const Step* step : allSteps(plan.body)) {
        const Place place = unique(PlaceKind::Step, step->id);
        if (step->call())
            checkFunction(plan, *step->call(), place);
    }
    checkSteps(plan, plan.body, false);
    for (const RawBlock& raw : plan.rawBlocks) {
        if (raw.position == RawPosition::Before || raw.position == RawPosition::After)
            require(plan.step(raw.step) != nullptr, text::emitUnknownStep(raw.step),
                    {PlaceKind::RawBlock, raw.id});
    }
}

} // namespace assay::source
