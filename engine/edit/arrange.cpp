#include "engine/edit/arrange.h"

#include "model/format/plan_file.h"
#include "model/plan/outline.h"

namespace assay {
namespace {

Plan arranged(Plan plan, const std::vector<Edit>& edits)
{
    Plan changed = applyEdits(plan, edits);
    return nestingOf(changed.body) > maxPlanDepth ? std::move(plan) : std::move(changed);
}

// `more` is done together with the insertion, or not at all.
Edited inserted(Plan plan, const Position& at, const Step& step, std::vector<Edit> more = {})
{
    more.insert(more.begin(), edit::InsertStep{at, step});
    plan = arranged(std::move(plan), more);
    const Place made = plan.step(step.id) ? Place{PlaceKind::Step, step.id} : Place{};
    return {std::move(plan), made};
}

Edited wrapped(Plan plan, const std::vector<std::string>& steps, const Step& wrapper)
{
    const auto first = steps.empty() ? std::nullopt : slotOf(plan.body, steps.front());
    if (!first)
        return {std::move(plan)};
    const Sequence& siblings = *first->sequence;
    std::size_t from = first->index;
    std::size_t to = from;
    for (std::size_t index = 0; index < siblings.size(); ++index) {
        if (std::ranges::count(steps, siblings[index].id) > 0) {
            from = std::min(from, index);
            to = std::max(to, index);
        }
    }
    std::vector<Edit> moves;
    for (std::size_t index = from; index <= to; ++index)
        moves.emplace_back(
            edit::MoveStep{siblings[index].id, {Anchor::EndOfFirstChild, wrapper.id}});
    const Position at{Anchor::Before, siblings[from].id};
    return inserted(std::move(plan), at, wrapper, std::move(moves));
}

const Step* parentOf(const Plan& plan, const std::string& step)
{
    const auto path = pathTo(plan.body, step);
    return path.size() > 1 ? path[path.size() - 2] : nullptr;
}

Position startOfChild(const Step& parent, std::size_t child)
{
    const Sequence& steps = *childrenOf(parent)[child];
    if (!steps.empty())
        return {Anchor::Before, steps.front().id};
    return {child == 0 ? Anchor::EndOfFirstChild : Anchor::EndOfSecondChild, parent.id};
}

} // namespace

Position positionFor(const Plan& plan, const Place& selected)
{
    const Step* step = selected.kind == PlaceKind::Step ? plan.step(selected.id) : nullptr;
    if (!step)
        return {};
    const auto children = childrenOf(*step);
    const bool isEmpty = !children.empty() && children.front()->empty();
    return {isEmpty ? Anchor::EndOfFirstChild : Anchor::After, step->id};
}

Edited addLoop(Plan plan, const Position& at, int maxTurns)
{
    const Step step{plan.freshId("repeat"), Loop{maxTurns}};
    return inserted(std::move(plan), at, step);
}

Edited addChoice(Plan plan, const Position& at, Condition when)
{
    const Step step{plan.freshId("check"), Choice{std::move(when)}};
    return inserted(std::move(plan), at, step);
}

Edited addExit(Plan plan, const Position& at)
{
    const std::string id = plan.freshId("leave");
    Edited edited = inserted(std::move(plan), at, {id, Exit{ExitScope::Harness}});
    if (loopAround(edited.plan.body, id))
        slotOf(edited.plan.body, id)->at()->action = Exit{ExitScope::Loop};
    return edited;
}

Edited addAssign(Plan plan, const Position& at, Assign assign)
{
    const Step step{plan.freshId("set"), std::move(assign)};
    return inserted(std::move(plan), at, step);
}

Condition suggestedCondition(const Plan& plan, const Place& selected)
{
    if (selected.kind == PlaceKind::Resource && plan.resource(selected.id))
        return condition::Created{selected.id};
    const Step* step = selected.kind == PlaceKind::Step ? plan.step(selected.id) : nullptr;
    for (const Value* value : step ? valuesOf(*step) : std::vector<const Value*>()) {
        if (const std::string* resource = resourceOf(*value))
            return condition::Created{*resource};
    }
    if (step && step->call() && !step->call()->binds.empty())
        return condition::Created{step->call()->binds};
    if (!plan.resources.empty())
        return condition::Created{plan.resources.back().id};
    return condition::Compare{value::Number{"0"}, Comparison::Equal, value::Number{"0"}};
}

Edited wrapInLoop(Plan plan, const std::vector<std::string>& steps, int maxTurns)
{
    const Step wrapper{plan.freshId("repeat"), Loop{maxTurns}};
    return wrapped(std::move(plan), steps, wrapper);
}

Edited wrapInChoice(Plan plan, const std::vector<std::string>& steps, Condition when)
{
    const Step wrapper{plan.freshId("check"), Choice{std::move(when)}};
    return wrapped(std::move(plan), steps, wrapper);
}

Plan unwrap(Plan plan, const std::string& step)
{
    const Step* wrapper = plan.step(step);
    if (!wrapper || childrenOf(*wrapper).empty())
        return plan;
    std::vector<Edit> edits;
    for (const Sequence* child : childrenOf(*wrapper)) {
        for (const Step& inner : *child)
            edits.emplace_back(edit::MoveStep{inner.id, {Anchor::Before, step}});
    }
    edits.emplace_back(edit::Remove{{PlaceKind::Step, step}});
    return applyEdits(std::move(plan), edits);
}

Plan moveUp(Plan plan, const std::string& step)
{
    const auto slot = slotOf(plan.body, step);
    const Step* parent = parentOf(plan, step);
    if (slot && slot->index > 0)
        return moveTo(plan, step, {Anchor::Before, std::prev(slot->at())->id});
    if (!parent)
        return plan;
    const bool inFirstChild = childrenOf(*parent).front() == slot->sequence;
    return moveTo(plan, step,
                  {inFirstChild ? Anchor::Before : Anchor::EndOfFirstChild, parent->id});
}

Plan moveDown(Plan plan, const std::string& step)
{
    const auto slot = slotOf(plan.body, step);
    const Step* parent = parentOf(plan, step);
    if (slot && slot->index + 1 < slot->sequence->size())
        return moveTo(plan, step, {Anchor::After, std::next(slot->at())->id});
    if (!parent || childrenOf(*parent).back() == slot->sequence)
        return moveOut(std::move(plan), step);
    return moveTo(plan, step, startOfChild(*parent, 1));
}

Plan moveInto(Plan plan, const std::string& step)
{
    const auto slot = slotOf(plan.body, step);
    if (slot && slot->index > 0 && !childrenOf(*std::prev(slot->at())).empty())
        return moveTo(plan, step, {Anchor::EndOfFirstChild, std::prev(slot->at())->id});
    if (slot && slot->index + 1 < slot->sequence->size() &&
        !childrenOf(*std::next(slot->at())).empty())
        return moveTo(plan, step, startOfChild(*std::next(slot->at()), 0));
    return plan;
}

Plan moveOut(Plan plan, const std::string& step)
{
    const Step* parent = parentOf(plan, step);
    return parent ? moveTo(plan, step, {Anchor::After, parent->id}) : plan;
}

Plan moveTo(Plan plan, const std::string& step, const Position& to)
{
    return arranged(std::move(plan), {edit::MoveStep{step, to}});
}

} // namespace assay
