#include "ui/plans/drawing/gestures/reordering.h"

#include "engine/edit/arrange.h"
#include "ui/plans/document/plan_document.h"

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
    return gap ? gap->description : tr("Drag to a gap between two steps. Esc cancels.");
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
