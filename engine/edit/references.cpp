#include "engine/edit/references.h"

#include "model/match.h"

namespace assay {
namespace {

// For any alternative of a Value or a Condition, by the names of its members.
void visitMembers(auto& alternative, const ReferenceVisitor& visit)
{
    if constexpr (requires { alternative.slice; })
        visit(PlaceKind::Slice, alternative.slice);
    else if constexpr (requires { alternative.resource; })
        visit(PlaceKind::Resource, alternative.resource);
    else if constexpr (requires { alternative.scratch; })
        visit(PlaceKind::Scratch, alternative.scratch);
    else if constexpr (requires { alternative.step; })
        visit(PlaceKind::Step, alternative.step);
    else if constexpr (requires { alternative.stub; })
        visit(PlaceKind::Stub, alternative.stub);
}

void visitCall(Call& call, const ReferenceVisitor& visit)
{
    visit(PlaceKind::Function, call.function);
    for (Argument& argument : call.arguments)
        forEachReference(argument.value, visit);
    for (auto* ids : {&call.guards, &call.alsoDestroys, &call.handsOver}) {
        for (std::string& id : *ids)
            visit(PlaceKind::Resource, id);
    }
    for (std::string* id : {&call.binds, &call.destroys}) {
        if (!id->empty())
            visit(PlaceKind::Resource, *id);
    }
}

void visitCondition(Condition& condition, const ReferenceVisitor& visit)
{
    match(
        condition,
        [&](condition::Compare& compare) {
            forEachReference(compare.left, visit);
            forEachReference(compare.right, visit);
        },
        [&](auto& test) { visitMembers(test, visit); });
}

PlaceKind kindOfStart(const Plan& plan, const Scratch& scratch)
{
    return plan.slice(scratch.startsFrom) ? PlaceKind::Slice : PlaceKind::Scratch;
}

} // namespace

void forEachReference(Value& value, const ReferenceVisitor& visit)
{
    std::visit([&](auto& each) { visitMembers(each, visit); }, value);
}

void forEachReference(Step& step, const ReferenceVisitor& visit)
{
    match(
        step.action, [&](Call& call) { visitCall(call, visit); },
        [&](Assign& assign) {
            visitMembers(assign.target, visit);
            forEachReference(assign.value, visit);
        },
        [&](Choice& choice) { visitCondition(choice.when, visit); },
        [&](Loop& loop) {
            if (loop.turns)
                forEachReference(*loop.turns, visit);
        },
        [&](Attempt& attempt) {
            if (attempt.jumpBuffer)
                forEachReference(*attempt.jumpBuffer, visit);
        },
        [&](Put& put) {
            forEachReference(put.target, visit);
            forEachReference(put.value, visit);
        },
        [&](Advance& advance) {
            visit(PlaceKind::Slice, advance.piece);
            forEachReference(advance.count, visit);
        },
        [](Exit&) {});
}

void forEachReference(Plan& plan, const ReferenceVisitor& visit)
{
    forEachStep(plan.body, [&](Step& step) { forEachReference(step, visit); });
    for (Scratch& scratch : plan.scratch) {
        if (!scratch.startsFrom.empty())
            visit(kindOfStart(plan, scratch), scratch.startsFrom);
    }
    const auto visitSources = [&](auto& items) {
        for (auto& item : items) {
            if (!item.source.empty())
                visit(PlaceKind::Slice, item.source);
        }
    };
    visitSources(plan.slices);
    visitSources(plan.stubs);
    for (RawBlock& block : plan.rawBlocks) {
        if (!block.step.empty())
            visit(PlaceKind::Step, block.step);
    }
}

void forEachDefinition(Plan& plan, const ReferenceVisitor& visit)
{
    const auto visitAll = [&](auto& items, PlaceKind kind) {
        for (auto& item : items)
            visit(kind, item.id);
    };
    visitAll(plan.slices, PlaceKind::Slice);
    visitAll(plan.resources, PlaceKind::Resource);
    visitAll(plan.scratch, PlaceKind::Scratch);
    visitAll(plan.stubs, PlaceKind::Stub);
    visitAll(plan.rawBlocks, PlaceKind::RawBlock);
    forEachStep(plan.body, [&](Step& step) { visit(PlaceKind::Step, step.id); });
}

std::optional<Place> sourceOf(const Plan& plan, const Place& place)
{
    Place source{PlaceKind::Slice};
    if (const Scratch* scratch = plan.scratchNamed(place.id);
        scratch && place.kind == PlaceKind::Scratch)
        source = {kindOfStart(plan, *scratch), scratch->startsFrom};
    if (const Slice* slice = plan.slice(place.id); slice && place.kind == PlaceKind::Slice)
        source.id = slice->source;
    if (const Stub* stub = plan.stub(place.id); stub && place.kind == PlaceKind::Stub)
        source.id = stub->source;
    return source.id.empty() ? std::nullopt : std::optional(source);
}

std::set<Place> placesUsed(Plan plan)
{
    std::set<Place> used;
    const ReferenceVisitor use = [&](PlaceKind kind, const std::string& id) {
        std::optional<Place> place = Place{kind, id};
        while (place && used.insert(*place).second)
            place = sourceOf(plan, *place);
    };
    forEachStep(plan.body, [&](Step& step) { forEachReference(step, use); });
    return used;
}

void dropDeclarations(Plan& plan, const std::function<bool(const Place&)>& drops)
{
    const auto dropFrom = [&](auto& items, PlaceKind kind) {
        std::erase_if(items, [&](const auto& item) { return drops({kind, item.id}); });
    };
    dropFrom(plan.slices, PlaceKind::Slice);
    dropFrom(plan.resources, PlaceKind::Resource);
    dropFrom(plan.scratch, PlaceKind::Scratch);
    dropFrom(plan.stubs, PlaceKind::Stub);
    std::erase_if(plan.functions,
                  [&](const auto& entry) { return drops({PlaceKind::Function, entry.first}); });
}

} // namespace assay
