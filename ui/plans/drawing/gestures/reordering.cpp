#include "ui/plans/drawing/gestures/reordering.h"

#include "engine/edit/arrange.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/pictures/lettering.h"

namespace assay::ui {

Reordering Reordering::ofSelection(const PlanDocument& document)
{
    Reordering made;
    for (const std::string& id : document.selectedSteps()) {
        const Step* step = document.plan().step(id);
        if (!step || !made.carried.insert(id).second)
            continue;
        made.steps.push_back(id);
        for (const Sequence* child : childrenOf(*step)) {
            for (const Step* inner : allSteps(*child))
                made.carried.insert(inner->id);
        }
    }
    return made;
}

void Reordering::aimAt(const Picture& picture, const QPointF& point)
{
    const Gap* nearest = picture.gapNear(point);
    const bool allowed = nearest && (nearest->position.anchor == Anchor::EndOfPlan ||
                                     !carried.contains(nearest->position.step));
    gap = allowed ? std::optional(*nearest) : std::nullopt;
}

QString Reordering::hint() const
{
    if (!gap)
        return tr("Drag to a gap between two steps. Esc cancels.");
    const QString step = labelOf(gap->position.step);
    switch (gap->position.anchor) {
    case Anchor::Before:
        return tr("Move before %1").arg(step);
    case Anchor::After:
        return tr("Move after %1").arg(step);
    case Anchor::EndOfFirstChild:
        return tr("Move into %1, as its last step").arg(step);
    case Anchor::EndOfSecondChild:
        return tr("Move into the else arm of %1").arg(step);
    case Anchor::EndOfPlan:
        break;
    }
    return tr("Move to the end of the plan");
}

void Reordering::complete(PlanDocument& document) const
{
    if (!gap)
        return;
    Plan plan = document.plan();
    for (const std::string& step : steps)
        plan = moveTo(std::move(plan), step, gap->position);
    document.change(steps.size() == 1 ? tr("Move step") : tr("Move steps"), std::move(plan));
}

} // namespace assay::ui
