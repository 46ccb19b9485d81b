// How one view leads to another without knowing it. Any view may emit these; the view that can
// show the thing listens, and comes to the front.
#pragma once

#include "engine/project/project.h"
#include "model/plan/place.h"

#include <QObject>

namespace assay::ui {

class Navigation : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void planRequested(assay::PlanId plan, const assay::Place& place = {});
    void inputRequested(assay::PlanId plan, const assay::Path& input); // try it on the plan
    void certificateRequested(std::optional<assay::Gate> gate = {});   // of the current plan
    void functionRequested(const QString& symbol);
    void campaignRequested(std::int64_t campaign);
    void findingRequested(std::int64_t finding);
    void patchRequested(const assay::Path& diff); // offer to check it
    void newTargetRequested();
    void editTargetRequested();
};

} // namespace assay::ui
