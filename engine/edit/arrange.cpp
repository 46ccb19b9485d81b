#include "engine/edit/arrange.h"

#include "engine/edit/declare.h"
#include "engine/edit/draws.h"
#include "engine/edit/references.h"
#include "engine/edit/remove.h"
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

std::vector<std::string> thrownIn(const Plan& plan, const Sequence& steps)
{
    std::set<std::string> thrown;
    for (const Step* step : allSteps(steps)) {
        const Call* call = step->call();
        if (const Function* function = call ? plan.function(call->function) : nullptr)
            thrown.insert(function->declaredExceptions.begin(), function->declaredExceptions.end());
    }
    return {thrown.begin(), thrown.end()};
}

// Made with the selected slice as its source, if that is one of bytes.
Edited addPiece(Plan plan, const Place& selected)
{
    const Slice* source = selected.kind == PlaceKind::Slice ? plan.slice(selected.id) : nullptr;
    const bool cutsSelected = source && !source->fixedWidth();
    const std::string id = plan.freshId("piece");
    plan.slices.push_back({id});
    plan = setOrigin(std::move(plan), id, SliceOrigin::Piece);
    if (cutsSelected)
        std::ranges::find(plan.slices, id, &Slice::id)->source = selected.id;
    return {std::move(plan), {PlaceKind::Slice, id}};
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

Edited addOptional(Plan plan, const Position& at)
{
    const Step step{plan.freshId("sometimes"), Choice{freshDraw(plan)}};
    return inserted(std::move(plan), at, step);
}

Edited addAttempt(Plan plan, const Position& at)
{
    const Step step{plan.freshId("attempt"), Attempt{}};
    return inserted(std::move(plan), at, step);
}

std::vector<Value> putTargetsOf(const Plan& plan)
{
    std::vector<Value> targets;
    for (const Resource& resource : plan.resources) {
        if (resource.storage == Storage::Handle)
            targets.emplace_back(value::Resource{resource.id});
    }
    for (const Scratch& scratch : plan.scratch) {
        if (scratch.kind == ScratchKind::Size || scratch.kind == ScratchKind::Pointer)
            targets.emplace_back(value::Scratch{scratch.id});
    }
    return targets;
}

// A handle that is not selected is left alone, since to set one that is owned would leak it.
Edited addPut(Plan plan, const Position& at, const Place& selected)
{
    if (!slotOf(plan.body, at))
        return {std::move(plan)};
    std::optional<Value> target;
    for (const Value& each : putTargetsOf(plan)) {
        const bool isSelected =
            *(scratchOf(each) ? scratchOf(each) : resourceOf(each)) == selected.id;
        if (isSelected || scratchOf(each))
            target = each;
        if (isSelected)
            break;
    }
    if (!target) {
        Edited added =
            addScratch(std::move(plan), {.id = "count", .kind = ScratchKind::Size, .capacity = 0});
        plan = std::move(added.plan);
        target = value::Scratch{added.made.id};
    }
    const Scratch* scratch = scratchOf(*target) ? plan.scratchNamed(*scratchOf(*target)) : nullptr;
    const bool isSize = scratch && scratch->kind == ScratchKind::Size;
    const Step step{plan.freshId("put"),
                    Put{*target, isSize ? Value(value::Number{"0"}) : value::Null{}}};
    return inserted(std::move(plan), at, step);
}

Edited addAdvance(Plan plan, const Position& at, const Place& selected)
{
    if (!slotOf(plan.body, at))
        return {std::move(plan)};
    std::string piece;
    for (const Slice& slice : plan.slices) {
        const bool isWanted = selected.kind != PlaceKind::Slice || slice.id == selected.id;
        if (slice.origin == SliceOrigin::Piece && isWanted)
            piece = slice.id;
    }
    if (piece.empty()) {
        Edited added = addPiece(std::move(plan), selected);
        plan = std::move(added.plan);
        piece = added.made.id;
    }
    const Step step{plan.freshId("advance"), Advance{piece, value::Number{"16"}}};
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

Edited wrapInOptional(Plan plan, const std::vector<std::string>& steps)
{
    const Step wrapper{plan.freshId("sometimes"), Choice{freshDraw(plan)}};
    return wrapped(std::move(plan), steps, wrapper);
}

Edited wrapInAttempt(Plan plan, const std::vector<std::string>& steps)
{
    const Step wrapper{plan.freshId("attempt"), Attempt{}};
    Edited edited = wrapped(std::move(plan), steps, wrapper);
    if (const auto slot = slotOf(edited.plan.body, wrapper.id)) {
        auto& attempt = std::get<Attempt>(slot->at()->action);
        attempt.catches = thrownIn(edited.plan, attempt.body);
    }
    return edited;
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
    plan = applyEdits(std::move(plan), edits);
    const Place emptied{PlaceKind::Step, step};
    if (placesUsed(plan).contains(emptied)) // for its turn or its result
        return removePlaces(std::move(plan), {emptied});
    return applyEdits(std::move(plan), {edit::Remove{emptied}});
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
