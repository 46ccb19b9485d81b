#include "engine/edit/connect.h"

#include "engine/edit/java_arguments.h"
#include "engine/edit/wiring.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/plan/outline.h"

namespace assay {
namespace {

const Function* functionCalled(const Plan& plan, const std::string& step)
{
    const Step* found = plan.step(step);
    return found && found->call() ? plan.function(found->call()->function) : nullptr;
}

bool isSizeOfSomething(const Function& function, const Parameter& parameter)
{
    return parameter.type.isInteger() &&
           std::ranges::any_of(function.parameters, [&](const Parameter& buffer) {
               return sizeParameterOf(function, buffer) == &parameter;
           });
}

std::vector<Place> connectableInJava(const Plan& plan, const Type& type, bool isSize,
                                     const std::string& bound)
{
    std::vector<Place> sources;
    for (const Resource& resource : plan.resources) {
        if (suitsJava(resource, type) && resource.id != bound)
            sources.push_back({PlaceKind::Resource, resource.id});
    }
    for (const Slice& slice : plan.slices) {
        if (suitsJava(slice, type) || isSize)
            sources.push_back({PlaceKind::Slice, slice.id});
    }
    for (const Scratch& scratch : plan.scratch) {
        if (suitsJava(scratch, type) || (isSize && hasCapacity(scratch)))
            sources.push_back({PlaceKind::Scratch, scratch.id});
    }
    return sources;
}

} // namespace

std::vector<Place> connectable(const Plan& plan, const std::string& step,
                               const std::string& parameter)
{
    const Function* function = functionCalled(plan, step);
    const Parameter* taker = function ? function->parameter(parameter) : nullptr;
    if (!taker)
        return {};
    const Type& type = taker->type;
    const bool isSize = isSizeOfSomething(*function, *taker);
    const bool isCursor = type.indirection == 2 && sizeParameterOf(*function, *taker);
    const std::string& bound = plan.step(step)->call()->binds;
    if (plan.target.language == Language::Jvm)
        return connectableInJava(plan, type, isSize, bound);
    std::vector<Place> sources;
    for (const Resource& resource : plan.resources) {
        const bool isOwnResult =
            (resource.storage == Storage::Handle || resource.storage == Storage::Object) &&
            bound == resource.id;
        const bool takesObject = type.isPointer() || type.base == BaseType::Record;
        if (fitOf(resource, type) != Fit::Wrong && takesObject && !isOwnResult)
            sources.push_back({PlaceKind::Resource, resource.id});
    }
    for (const Slice& slice : plan.slices) {
        if (fitOf(slice, type) == Fit::Exact || ((isSize || isCursor) && !slice.fixedWidth()))
            sources.push_back({PlaceKind::Slice, slice.id});
    }
    for (const Scratch& scratch : plan.scratch) {
        if (scratchArgument(scratch, type) || ((isSize || isCursor) && hasCapacity(scratch)))
            sources.push_back({PlaceKind::Scratch, scratch.id});
    }
    for (const Stub& stub : plan.stubs) {
        if (type.base == BaseType::Function && fitOf(stub, type) != Fit::Wrong)
            sources.push_back({PlaceKind::Stub, stub.id});
    }
    return sources;
}

Plan connect(Plan plan, const std::string& step, const std::string& parameter, const Place& source)
{
    if (std::ranges::count(connectable(plan, step, parameter), Place{source.kind, source.id}) == 0)
        return plan;
    const Function& function = *functionCalled(plan, step);
    const Parameter& taker = *function.parameter(parameter);
    Call& call = *slotOf(plan.body, step)->at()->call();
    Wiring wiring(plan, function, call, liveResourcesAt(plan, {Anchor::Before, step}));
    const bool takesNumber = taker.type.isInteger();
    if (source.kind == PlaceKind::Resource)
        wiring.passResource(taker, *plan.resource(source.id));
    else if (source.kind == PlaceKind::Stub)
        putArgument(call, parameter, value::Callback{source.id});
    else if (source.kind == PlaceKind::Slice && takesNumber && !plan.slice(source.id)->fixedWidth())
        putArgument(call, parameter, value::LengthOf{source.id});
    else if (source.kind == PlaceKind::Slice)
        wiring.passSlice(taker, source.id);
    else if (takesNumber && hasCapacity(*plan.scratchNamed(source.id)))
        putArgument(call, parameter, value::CapacityOf{source.id});
    else
        wiring.passScratch(taker, source.id);
    return plan;
}

Plan setArgument(Plan plan, const std::string& step, const std::string& parameter, Value value)
{
    if (const auto slot = slotOf(plan.body, step); slot && slot->at()->call())
        putArgument(*slot->at()->call(), parameter, std::move(value));
    return plan;
}

} // namespace assay
