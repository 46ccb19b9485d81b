// Steps that the user is dragging, and the gap that they would drop into.
#pragma once

#include "ui/plans/drawing/pictures/picture.h"

#include <QCoreApplication>

namespace assay::ui {

class PlanDocument;

struct Reordering {
    Q_DECLARE_TR_FUNCTIONS(Reordering)

public:
    std::vector<std::string> steps; // in source order, none inside another
    std::set<std::string> carried;  // those and all the steps inside them
    std::optional<Gap> gap;

    static Reordering ofSelection(const PlanDocument& document);

    // At the nearest gap, or at none if that one is among the steps themselves.
    void aimAt(const Picture& picture, const QPointF& point);

    QString hint() const;
    void complete(PlanDocument& document) const;
};

} // namespace assay::ui
