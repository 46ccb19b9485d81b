#include "engine/dynamic_gates/planned_call.h"

#include "engine/static_gates/input_origin.h"
#include "model/match.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

bool isKnown(const Fact* fact)
{
    return fact != nullptr && !fact->isGuess();
}

bool anyCall(const Plan& plan, const std::function<bool(const PlannedCall&)>& holds)
{
    return std::ranges::any_of(plan.calls(), [&](const Step* step) {
        const std::optional<PlannedCall> call = PlannedCall::at(plan, step->id);
        return call && holds(*call);
    });
}

bool isReleased(const Plan& plan, const Value& value)
{
    const std::string* id = resourceOf(value);
    const Resource* resource = id ? plan.resource(*id) : nullptr;
    return anyCall(plan, [&](const PlannedCall& each) {
        // free() leaves behind whatever a structure points to.
        if (each.function.symbol == "free" && resource && resource->type.base == BaseType::Record)
            return false;
        if (id &&
            (each.call.destroys == *id || std::ranges::count(each.call.alsoDestroys, *id) > 0 ||
             std::ranges::count(each.call.handsOver, *id) > 0))
            return true;
        return std::ranges::any_of(each.call.arguments, [&](const Argument& argument) {
            const bool takenOver =
                isKnown(each.function.contract.find(argument.parameter, Property::TakenOver));
            return argument.value == value && (each.releases() || takenOver);
        });
    });
}

bool isBound(const Plan& plan, const std::string& resource)
{
    return std::ranges::any_of(allSteps(plan.body), [&](const Step* step) {
        const auto* put = std::get_if<Put>(&step->action);
        return put ? put->target == Value(value::Resource{resource})
                   : step->call() != nullptr && step->call()->binds == resource;
    });
}

bool isTested(const PlannedCall& user, const std::string& resource)
{
    const auto tests = [&](const Step* step) {
        const auto* choice = std::get_if<Choice>(&step->action);
        return choice && (choice->when == Condition(condition::Created{resource}) ||
                          choice->when == Condition(condition::NotCreated{resource}));
    };
    return std::ranges::count(user.call.guards, resource) > 0 ||
           std::ranges::any_of(allSteps(user.plan.body), tests);
}

// Whether the callee may leave something that it allocated in this argument, for good.
bool keepsAllocation(const PlannedCall& user, const Argument& argument, const Type& type)
{
    // Beside a result that the plan releases, a structure is most likely a place for errors, and a
    // pointer to constants says where a parser stopped.
    const bool isAlone = user.call.binds.empty();
    const bool holdsPointers =
        type.indirection > 1 ? isAlone || !type.isConst : isAlone && type.base == BaseType::Record;
    return match(
        argument.value,
        [&](const value::Out&) {
            // A C++ object that is filled through a reference cleans up after itself.
            return holdsPointers && !(type.isReference && type.indirection == 1) &&
                   !isReleased(user.plan, value::WrittenBy{user.step.id, argument.parameter});
        },
        [&](const value::ScratchAddress& address) {
            const Scratch* scratch = user.plan.scratchNamed(address.scratch);
            return scratch && scratch->kind == ScratchKind::Pointer && !scratch->owns &&
                   scratch->startsFrom.empty() &&
                   !isReleased(user.plan, value::Scratch{address.scratch});
        },
        [&](const value::Resource& given) {
            const Resource* resource = user.plan.resource(given.resource);
            const bool isLent = resource && resource->storage != Storage::Handle &&
                                resource->storage != Storage::Object;
            return isLent && holdsPointers && !isReleased(user.plan, argument.value);
        },
        [](const auto&) { return false; });
}

bool isEmpty(const PlannedCall& user, const Value& value, const Type& type)
{
    return match(
        value, [](const value::Null&) { return true; },
        [](const value::Number& number) { return number.digits == "0"; },
        [&](const value::Out&) {
            return type.indirection > 1 || (type.base == BaseType::Record && !type.isReference);
        },
        [&](const value::Resource& given) {
            const Resource* resource = user.plan.resource(given.resource);
            if (resource == nullptr || user.call.binds == given.resource)
                return false;
            const bool isPointer =
                resource->storage == Storage::Handle || resource->storage == Storage::OutParam;
            return !isBound(user.plan, given.resource) ||
                   (isPointer && !isTested(user, given.resource));
        },
        [](const auto&) { return false; });
}

// Of the `bytes` slices among these values, one whose length is not among them.
std::optional<std::string> unmeasuredAmong(const Plan& plan, std::span<const Value* const> values)
{
    for (const Value* value : values) {
        const Slice* slice = bytesBehind(plan, *value);
        const auto measuresIt = [&](const Value* other) {
            return lengthBehind(plan, *other) == slice || *other == Value(value::EndOf{slice->id});
        };
        if (slice && slice->kind == SliceKind::Bytes && std::ranges::none_of(values, measuresIt))
            return slice->id;
    }
    return std::nullopt;
}

bool lendsMemory(const Plan& plan, const Value& value)
{
    if (std::holds_alternative<value::CapacityOf>(value))
        return false;
    if (const auto* scratch = std::get_if<value::Scratch>(&value)) {
        const Scratch* declared = plan.scratchNamed(scratch->scratch);
        return declared && declared->kind != ScratchKind::Size;
    }
    const Resource* resource = resourceOf(value) ? plan.resource(*resourceOf(value)) : nullptr;
    return std::holds_alternative<value::Out>(value) || scratchOf(value) != nullptr ||
           (resource && resource->storage != Storage::Handle);
}

} // namespace

std::optional<PlannedCall> PlannedCall::at(const Plan& plan, std::string_view stepId)
{
    const Step* step = plan.step(stepId);
    const Call* call = step ? step->call() : nullptr;
    const Function* function = call ? plan.function(call->function) : nullptr;
    if (function == nullptr)
        return std::nullopt;
    return PlannedCall{plan, *step, *call, *function};
}

bool PlannedCall::releases() const
{
    return !call.destroys.empty() || function.role == Role::Destroy;
}

bool PlannedCall::isHandedAsItem(const std::string& resource) const
{
    std::vector<std::string> handed;
    for (const Parameter& parameter : function.parameters) {
        const Argument* argument = call.argument(parameter.name);
        if (argument && resourceOf(argument->value))
            handed.push_back(*resourceOf(argument->value));
    }
    return !handed.empty() && handed.front() != resource &&
           std::ranges::count(handed, resource) > 0;
}

bool PlannedCall::leavesSomethingUnreleased() const
{
    const bool borrowed = isKnown(function.contract.first<claim::ReturnsBorrowed>());
    const Resource* bound = plan.resource(call.binds);
    const bool endsItself =
        bound && bound->storage == Storage::Object && plan.target.language == Language::Cxx;
    if (!borrowed && !call.binds.empty() && !endsItself &&
        !isReleased(plan, value::Resource{call.binds}))
        return true;
    const bool resultIsBound = bound && bound->storage == Storage::Handle;
    if (!borrowed && function.returns.isPointer() && !function.returns.isReference &&
        !resultIsBound && !isReleased(plan, value::ResultOf{step.id}))
        return true;
    return std::ranges::any_of(call.arguments, [&](const Argument& argument) {
        const Parameter* parameter = function.parameter(argument.parameter);
        return parameter && keepsAllocation(*this, argument, parameter->type);
    });
}

std::optional<std::string> PlannedCall::parameterLeftEmpty() const
{
    for (const Argument& argument : call.arguments) {
        const Parameter* parameter = function.parameter(argument.parameter);
        const bool isFine =
            isKnown(function.contract.find(argument.parameter, Property::Nullable)) ||
            isKnown(function.contract.find(argument.parameter, Property::Filled));
        if (parameter && parameter->type.isPointer() && !isFine &&
            isEmpty(*this, argument.value, parameter->type))
            return argument.parameter;
    }
    return std::nullopt;
}

std::optional<std::string> PlannedCall::bytesWithoutLength() const
{
    if (const auto slice = unmeasuredAmong(plan, valuesOf(step)))
        return slice;
    // It may be reading what an earlier call or assignment was given.
    std::vector<const Value*> soFar;
    for (const Step* each : allSteps(plan.body)) {
        std::ranges::copy(valuesOf(*each), std::back_inserter(soFar));
        if (each == &step)
            break;
    }
    return unmeasuredAmong(plan, soFar);
}

bool PlannedCall::isToldSomeCapacity() const
{
    return std::ranges::any_of(call.arguments, [](const Argument& argument) {
        return std::holds_alternative<value::CapacityOf>(argument.value);
    });
}

bool PlannedCall::isToldEveryCapacity() const
{
    const auto hasCapacity = [&](const Argument& buffer) {
        const Parameter* parameter = function.parameter(buffer.parameter);
        const std::string* scratch = scratchOf(buffer.value);
        return parameter && parameter->type.isBytePointer() && scratch &&
               std::ranges::any_of(call.arguments, [&](const Argument& size) {
                   return size.value == Value(value::CapacityOf{*scratch}) &&
                          isKnown(function.contract.find(
                              claim::Capacity{buffer.parameter, size.parameter}));
               });
    };
    const auto isSafe = [&](const Argument& argument) {
        return !lendsMemory(plan, argument.value) || hasCapacity(argument);
    };
    return std::ranges::any_of(call.arguments, hasCapacity) &&
           std::ranges::all_of(call.arguments, isSafe);
}

} // namespace assay
