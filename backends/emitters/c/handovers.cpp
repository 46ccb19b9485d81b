#include "backends/emitters/c/handovers.h"

#include "backends/emitters/c/guards.h"
#include "backends/emitters/c/memory_use.h"
#include "engine/emit/slicing.h"

namespace assay::source {
namespace {

// The parameter to which the call gives the resource, if any.
const Parameter* takerOf(const Function& function, const Call& call, const std::string& resource)
{
    const auto given =
        std::ranges::find(call.arguments, Value(value::Resource{resource}), &Argument::value);
    return given == call.arguments.end() ? nullptr : function.parameter(given->parameter);
}

bool takesOnlyOnSuccess(const Function& function, const std::string& parameter)
{
    return function.contract.has(parameter, Property::TakenOnSuccess) &&
           !function.contract.has(parameter, Property::TakenOver) && visibleFailure(function);
}

// `isCallees`: the callee frees its very memory, and does not just empty it.
Statement ended(const Resource& resource, const Variables& variables, bool isCallees)
{
    const std::string& name = variables.resource(resource.id).text;
    if (variables.isBoxed(resource.id))
        return simple(isCallees ? "(void)" + name + ".release()" : name + ".reset()");
    return resource.storage == Storage::Handle ? store(name, "NULL")
                                               : store(variables.createdFlag(resource.id), "0");
}

// How the runtime holds a file, buffer or copy that it would otherwise release; else empty.
std::string holdingOf(const Plan& plan, const Variables& variables, const Value& value)
{
    if (const auto* input = std::get_if<value::Input>(&value)) {
        const Slice& slice = *plan.slice(input->slice);
        const bool isHeld = !isCutFromFront(slice) && needsCopy(plan, slice);
        return isHeld ? variables.slice(slice.id).text : "";
    }
    const auto* given = std::get_if<value::Scratch>(&value);
    const Scratch* scratch = given ? plan.scratchNamed(given->scratch) : nullptr;
    if (!scratch || !isMadeOnDemand(plan, *scratch))
        return {};
    const std::string& name = variables.scratch(scratch->id).text;
    return scratch->kind == ScratchKind::Descriptor ? "FUZZ_DESCRIPTOR(" + name + ")" : name;
}

void letGo(const Plan& plan, const Variables& variables, const Call& call, Handovers& found)
{
    const Function& function = *plan.function(call.function);
    for (const Argument& argument : call.arguments) {
        const auto has = [&](Property each) {
            return function.contract.has(argument.parameter, each);
        };
        if (!has(Property::TakenOver) && !has(Property::TakenOnSuccess) && !has(Property::Released))
            continue;
        if (const std::string held = holdingOf(plan, variables, argument.value); !held.empty())
            (takesOnlyOnSuccess(function, argument.parameter) ? found.onSuccess : found.before)
                .push_back(simple("fuzz_let_go(" + held + ")"));
    }
}

} // namespace

Handovers handoversOf(const Plan& plan, const Variables& variables, const Call& call)
{
    const Function& function = *plan.function(call.function);
    Handovers found;
    letGo(plan, variables, call, found);

    std::vector<std::string> destroyed = call.alsoDestroys;
    // A destructor's own statement empties the box.
    if (!call.destroys.empty() &&
        !(function.form == CallForm::Destructor && variables.isBoxed(call.destroys)))
        destroyed.insert(destroyed.begin(), call.destroys);
    for (const std::string& id : destroyed) {
        if (id != call.binds)
            found.after.push_back(ended(*plan.resource(id), variables, false));
    }
    for (const std::string& id : call.handsOver) {
        if (id == call.binds)
            continue;
        const Parameter* taker = takerOf(function, call, id);
        const bool byPointer = taker && taker->type.isPointer() && !taker->type.isReference;
        (taker && takesOnlyOnSuccess(function, taker->name) ? found.onSuccess : found.after)
            .push_back(ended(*plan.resource(id), variables, byPointer));
    }
    return found;
}

} // namespace assay::source
