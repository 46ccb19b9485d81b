#include "tests/support/random_edits.h"

#include "engine/edit/add_call.h"
#include "engine/edit/arrange.h"
#include "engine/edit/clipboard.h"
#include "engine/edit/connect.h"
#include "engine/edit/declare.h"
#include "engine/edit/facts.h"
#include "engine/edit/references.h"
#include "engine/edit/remove.h"
#include "engine/edit/rename.h"
#include "engine/static_gates/static_gates.h"
#include "tests/support/sample_api.h"

namespace assay::test {
namespace {

template <class Item>
Item anyOf(const std::vector<Item>& items, std::mt19937& random)
{
    return items.empty() ? Item{} : items[random() % items.size()];
}

std::vector<Place> placesIn(Plan plan)
{
    std::vector<Place> places;
    forEachDefinition(plan, [&](PlaceKind kind, std::string& id) { places.push_back({kind, id}); });
    for (const auto& [key, function] : plan.functions)
        places.push_back({PlaceKind::Function, key});
    return places;
}

std::vector<Edit> anyFix(const Plan& plan, std::mt19937& random)
{
    std::vector<Fix> fixes;
    for (const GateResult& result : validate(plan)) {
        for (const Violation& violation : result.violations())
            fixes.push_back(violation.fix);
    }
    return anyOf(fixes, random).edits;
}

} // namespace

Plan randomlyEdited(Plan plan, std::mt19937& random)
{
    const auto anyStep = [&] {
        const Step* step = anyOf(allSteps(plan.body), random);
        return step ? *step : Step{"missing"};
    };
    const Step step = anyStep();
    const std::string& id = step.id;
    const std::vector<std::string> steps{id, anyStep().id};
    const Place place = anyOf(placesIn(plan), random);
    const Position at{static_cast<Anchor>(random() % 5), steps.back()};
    const Function function = anyOf(sampleApi().functions, random).function;
    const Call call = step.call() ? *step.call() : Call{};
    const std::string parameter = anyOf(call.arguments, random).parameter;
    const Place callee{PlaceKind::Function, call.function};
    const Condition test = suggestedCondition(plan, place);
    const std::string resource = anyOf(plan.resources, random).id;

    const std::vector<std::function<Plan()>> operations{
        [&] { return addCall(plan, function, at, place, &sampleApi()).plan; },
        [&] { return addCall(plan, function, positionFor(plan, place), place).plan; },
        [&] { return addCall(plan, function, {}, {}, &sampleApi()).plan; },
        [&] { return addCall(plan, function).plan; },
        [&] { return addLoop(plan, at).plan; },
        [&] { return addChoice(plan, at, test).plan; },
        [&] { return addExit(plan, at).plan; },
        [&] { return addAssign(plan, at, {{resource, "flags"}, value::Number{"1"}}).plan; },
        [&] { return addSlice(plan, anyOf(allOf<SliceKind>(), random)).plan; },
        [&] { return addScratch(plan, {.kind = anyOf(allOf<ScratchKind>(), random)}).plan; },
        [&] { return wrapInLoop(plan, steps).plan; },
        [&] { return wrapInChoice(plan, steps, test).plan; },
        [&] { return addOptional(plan, at).plan; },
        [&] { return addAttempt(plan, at).plan; },
        [&] { return addPut(plan, at, place).plan; },
        [&] { return addAdvance(plan, at, place).plan; },
        [&] { return addStub(plan, {"", anyOf(allOf<CallbackUse>(), random), function}).plan; },
        [&] { return setOrigin(plan, place.id, anyOf(allOf<SliceOrigin>(), random)); },
        [&] { return wrapInOptional(plan, steps).plan; },
        [&] { return wrapInAttempt(plan, steps).plan; },
        [&] { return unwrap(plan, id); },
        [&] { return anyOf(std::vector{moveUp, moveDown, moveInto, moveOut}, random)(plan, id); },
        [&] { return moveTo(plan, id, at); },
        [&] { return removePlaces(plan, {place}); },
        [&] { return removePlaces(plan, {{PlaceKind::Step, id, parameter}}); },
        [&] {
            return connect(plan, id, parameter, anyOf(connectable(plan, id, parameter), random));
        },
        [&] { return renamePlace(plan, place, "name" + std::to_string(random() % 8)).plan; },
        [&] { return overrideFact(plan, callee, claim::Has{parameter, Property::NonNull}); },
        [&] { return removeFact(plan, callee, claim::FailsWith{Failure::Null}); },
        [&] { return pasteSteps(plan, copySteps(plan, steps), at).plan; },
        [&] { return duplicateSteps(plan, {id}).plan; },
        [&] { return applyEdits(plan, anyFix(plan, random)); },
    };
    return anyOf(operations, random)();
}

} // namespace assay::test
