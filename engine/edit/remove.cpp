#include "engine/edit/remove.h"

#include "engine/edit/references.h"
#include "engine/edit/wiring.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "model/match.h"

namespace assay {
namespace {

using Places = std::set<Place>;

template <class Holder>
bool refersTo(Holder holder, const Places& places)
{
    bool found = false;
    forEachReference(holder, [&](PlaceKind kind, const std::string& id) {
        found = found || places.contains({kind, id});
    });
    return found;
}

bool existsOnlyFor(const Step& step, const Places& gone)
{
    const auto isGone = [&](const std::string& id) {
        return gone.contains({PlaceKind::Resource, id});
    };
    if (const Call* call = step.call())
        return gone.contains({PlaceKind::Function, call->function}) || isGone(call->destroys) ||
               isGone(call->binds);
    if (const auto* put = std::get_if<Put>(&step.action))
        return refersTo(put->target, gone);
    if (const auto* advance = std::get_if<Advance>(&step.action))
        return gone.contains({PlaceKind::Slice, advance->piece});
    const auto* assign = std::get_if<Assign>(&step.action);
    return assign && isGone(assign->target.resource);
}

// A choice that has lost its test keeps the steps of the arm where the tested thing is there.
Sequence withoutSteps(Sequence steps, const Places& gone)
{
    Sequence kept;
    for (Step& step : steps) {
        if (gone.contains({PlaceKind::Step, step.id}) || existsOnlyFor(step, gone))
            continue;
        for (Sequence* child : childrenOf(step))
            *child = withoutSteps(std::move(*child), gone);
        auto* choice = std::get_if<Choice>(&step.action);
        if (!choice || std::holds_alternative<condition::Compare>(choice->when) ||
            !refersTo(Step{{}, Choice{choice->when}}, gone)) {
            kept.push_back(std::move(step));
            continue;
        }
        const bool created = std::holds_alternative<condition::Created>(choice->when);
        std::ranges::move(created ? choice->then : choice->otherwise, std::back_inserter(kept));
    }
    return kept;
}

void clearArguments(const Plan& plan, const std::string& step, Call& call, const Places& gone)
{
    const Function* function = plan.function(call.function);
    for (auto& [name, value] : call.arguments) {
        if (!refersTo(value, gone) && !gone.contains({PlaceKind::Step, step, name}))
            continue;
        if (const std::string* resource = resourceOf(value))
            forgetResource(call, *resource);
        const Parameter* parameter = function ? function->parameter(name) : nullptr;
        value = neutralValue(parameter ? parameter->type : Type{});
    }
    const auto isGone = [&](const std::string& id) {
        return gone.contains({PlaceKind::Resource, id});
    };
    for (auto* ids : {&call.guards, &call.alsoDestroys, &call.handsOver})
        std::erase_if(*ids, isGone);
}

void clearReferences(const Plan& plan, Step& step, const Places& gone)
{
    const auto clear = [&](Value& value) {
        if (refersTo(value, gone))
            value = value::Number{"0"};
    };
    const auto drop = [&](std::optional<Value>& value) {
        if (value && refersTo(*value, gone))
            value.reset();
    };
    match(
        step.action, [&](Call& call) { clearArguments(plan, step.id, call, gone); },
        [&](Assign& assign) { clear(assign.value); },
        [&](Choice& choice) {
            if (auto* compare = std::get_if<condition::Compare>(&choice.when)) {
                clear(compare->left);
                clear(compare->right);
            }
        },
        [&](Loop& loop) { drop(loop.turns); }, [&](Attempt& attempt) { drop(attempt.jumpBuffer); },
        [&](Put& put) {
            if (resourceOf(put.target) && refersTo(put.value, gone))
                put.value = value::Null{};
            clear(put.value);
        },
        [&](Advance& advance) { clear(advance.count); }, [](Exit&) {});
}

void clearSources(Plan& plan, const Places& gone)
{
    const auto clear = [&](std::string& source) {
        if (gone.contains({PlaceKind::Slice, source}) ||
            gone.contains({PlaceKind::Scratch, source}))
            source.clear();
    };
    for (Scratch& scratch : plan.scratch)
        clear(scratch.startsFrom);
    for (Slice& slice : plan.slices)
        clear(slice.source);
    for (Stub& stub : plan.stubs)
        clear(stub.source);
}

// So that the leak which a removal causes still has its fix.
bool releasesSomething(const Plan& plan, const Place& place, const Places& used)
{
    const Function* function =
        place.kind == PlaceKind::Function ? plan.function(place.id) : nullptr;
    return function && std::ranges::any_of(plan.resources, [&](const Resource& resource) {
               return used.contains({PlaceKind::Resource, resource.id}) &&
                      releasingParameter(*function, resource);
           });
}

} // namespace

Plan removePlaces(Plan plan, const std::vector<Place>& places)
{
    const Plan before = plan;
    Places gone(places.begin(), places.end());
    plan.body = withoutSteps(std::move(plan.body), gone);
    std::set<std::string> left;
    forEachStep(plan.body, [&](const Step& step) { left.insert(step.id); });
    for (const Step* step : allSteps(before.body)) {
        if (!left.contains(step->id))
            gone.insert({PlaceKind::Step, step->id});
    }
    forEachStep(plan.body, [&](Step& step) { clearReferences(before, step, gone); });
    std::erase_if(plan.rawBlocks, [&](const RawBlock& block) {
        return gone.contains({PlaceKind::RawBlock, block.id}) ||
               gone.contains({PlaceKind::Step, block.step});
    });
    clearSources(plan, gone);

    const Places wasUsed = placesUsed(before);
    const Places used = placesUsed(plan);
    dropDeclarations(plan, [&](const Place& place) {
        const bool wasNeeded = wasUsed.contains(place) || releasesSomething(before, place, wasUsed);
        return gone.contains(place) ||
               (wasNeeded && !used.contains(place) && !releasesSomething(before, place, used));
    });
    return plan;
}

} // namespace assay
