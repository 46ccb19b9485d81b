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
}

void visitCall(Call& call, const ReferenceVisitor& visit)
{
    visit(PlaceKind::Function, call.function);
    for (Argument& argument : call.arguments)
        forEachReference(argument.value, visit);
    for (std::string& guard : call.guards)
        visit(PlaceKind::Resource, guard);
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
        [&](Choice& choice) { visitCondition(choice.when, visit); }, [](auto&) {});
}

void forEachReference(Plan& plan, const ReferenceVisitor& visit)
{
    forEachStep(plan.body, [&](Step& step) { forEachReference(step, visit); });
    for (Scratch& scratch : plan.scratch) {
        if (!scratch.startsFrom.empty())
            visit(kindOfStart(plan, scratch), scratch.startsFrom);
    }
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
    visitAll(plan.rawBlocks, PlaceKind::RawBlock);
    forEachStep(plan.body, [&](Step& step) { visit(PlaceKind::Step, step.id); });
}

std::set<Place> placesUsed(Plan plan)
{
    std::set<Place> used;
    const ReferenceVisitor use = [&](PlaceKind kind, std::string id) {
        const Scratch* scratch = kind == PlaceKind::Scratch ? plan.scratchNamed(id) : nullptr;
        if (used.insert({kind, id}).second && scratch && !scratch->startsFrom.empty())
            use(kindOfStart(plan, *scratch), id = scratch->startsFrom);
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
    std::erase_if(plan.functions,
                  [&](const auto& entry) { return drops({PlaceKind::Function, entry.first}); });
}

} // namespace assay
