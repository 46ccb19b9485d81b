#include "model/plan/outline.h"

#include <algorithm>

namespace assay {
namespace {

bool descend(const Sequence& sequence, std::string_view id, std::vector<const Step*>& path)
{
    for (const Step& step : sequence) {
        path.push_back(&step);
        if (step.id == id)
            return true;
        for (const Sequence* child : childrenOf(step)) {
            if (descend(*child, id, path))
                return true;
        }
        path.pop_back();
    }
    return false;
}

StepSlot endOf(Sequence& sequence)
{
    return {&sequence, sequence.size()};
}

} // namespace

std::optional<StepSlot> slotOf(Sequence& body, std::string_view step)
{
    for (std::size_t index = 0; index < body.size(); ++index) {
        if (body[index].id == step)
            return StepSlot{&body, index};
        for (Sequence* child : childrenOf(body[index])) {
            if (const auto found = slotOf(*child, step))
                return found;
        }
    }
    return std::nullopt;
}

std::optional<StepSlot> slotOf(Sequence& body, const Position& gap)
{
    if (gap.anchor == Anchor::EndOfPlan)
        return endOf(body);
    const auto slot = slotOf(body, gap.step);
    if (!slot || gap.anchor == Anchor::Before)
        return slot;
    if (gap.anchor == Anchor::After)
        return StepSlot{slot->sequence, slot->index + 1};
    const auto children = childrenOf(*slot->at());
    const std::size_t child = gap.anchor == Anchor::EndOfFirstChild ? 0 : 1;
    return child < children.size() ? std::optional(endOf(*children[child])) : std::nullopt;
}

std::vector<const Step*> pathTo(const Sequence& body, std::string_view step)
{
    std::vector<const Step*> path;
    descend(body, step, path);
    return path;
}

const Step* loopAround(const Sequence& body, std::string_view step)
{
    const Step* innermost = nullptr;
    for (const Step* each : pathTo(body, step)) {
        if (each->id != step && std::holds_alternative<Loop>(each->action))
            innermost = each;
    }
    return innermost;
}

int nestingOf(const Sequence& body)
{
    int deepest = 0;
    for (const Step& step : body) {
        for (const Sequence* child : childrenOf(step))
            deepest = std::max(deepest, 1 + nestingOf(*child));
    }
    return deepest;
}

} // namespace assay
