#include "model/plan/edit.h"

#include "model/match.h"
#include "model/plan/outline.h"

#include <algorithm>

namespace assay {
namespace {

template <class Item>
void declare(std::vector<Item>& items, const Item& item)
{
    const auto found = std::ranges::find(items, item.id, &Item::id);
    if (found == items.end())
        items.push_back(item);
    else
        *found = item;
}

template <class Item>
void removeFirst(std::vector<Item>& items, const std::string& id,
                 std::string Item::* key = &Item::id)
{
    if (const auto found = std::ranges::find(items, id, key); found != items.end())
        items.erase(found);
}

void removeStepOrArgument(Sequence& body, const Place& place)
{
    const auto slot = slotOf(body, place.id);
    if (!slot)
        return;
    if (place.parameter.empty())
        slot->sequence->erase(slot->at());
    else if (Call* call = slot->at()->call())
        removeFirst(call->arguments, place.parameter, &Argument::parameter);
}

void perform(Plan& plan, const edit::InsertStep& insert)
{
    if (const auto slot = slotOf(plan.body, insert.at))
        slot->sequence->insert(slot->at(), insert.step);
}

void perform(Plan& plan, const edit::ReplaceStep& replace)
{
    if (const auto slot = slotOf(plan.body, replace.step.id))
        *slot->at() = replace.step;
}

// A gap inside the moved step leaves the tree with it, and so is not found.
void perform(Plan& plan, const edit::MoveStep& move)
{
    const auto from = slotOf(plan.body, move.step);
    if (!from)
        return;
    Step step = std::move(*from->at());
    from->sequence->erase(from->at());
    const StepSlot to = slotOf(plan.body, move.to).value_or(*from);
    to.sequence->insert(to.at(), std::move(step));
}

void perform(Plan& plan, const edit::Declare& declaration)
{
    match(
        declaration.item, [&](const Slice& slice) { declare(plan.slices, slice); },
        [&](const Resource& resource) { declare(plan.resources, resource); },
        [&](const Scratch& scratch) { declare(plan.scratch, scratch); },
        [&](const RawBlock& block) { declare(plan.rawBlocks, block); },
        [&](const Stub& stub) { declare(plan.stubs, stub); },
        [&](const Function& function) { plan.functions[function.key()] = function; });
}

void perform(Plan& plan, const edit::Remove& remove)
{
    const std::string& id = remove.place.id;
    switch (remove.place.kind) {
    case PlaceKind::Step:
        return removeStepOrArgument(plan.body, remove.place);
    case PlaceKind::Slice:
        return removeFirst(plan.slices, id);
    case PlaceKind::Resource:
        return removeFirst(plan.resources, id);
    case PlaceKind::Scratch:
        return removeFirst(plan.scratch, id);
    case PlaceKind::RawBlock:
        return removeFirst(plan.rawBlocks, id);
    case PlaceKind::Stub:
        return removeFirst(plan.stubs, id);
    case PlaceKind::Function:
        plan.functions.erase(id);
        break;
    case PlaceKind::Plan:
        break;
    }
}

void perform(Plan& plan, const edit::SetKnobs& set)
{
    plan.knobs = set.knobs;
}

void perform(Plan& plan, const edit::SetTarget& set)
{
    plan.target = set.target;
}

} // namespace

Plan applyEdits(Plan plan, const std::vector<Edit>& edits)
{
    for (const Edit& edit : edits)
        std::visit([&](const auto& each) { perform(plan, each); }, edit);
    return plan;
}

} // namespace assay
