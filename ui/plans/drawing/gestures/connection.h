// A wire that the user is drawing, from a port to a variable or from a variable to a port.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

#include <QCoreApplication>
#include <QPointF>

namespace assay::ui {

class Picture;
class PlanDocument;

struct Connection {
    Q_DECLARE_TR_FUNCTIONS(Connection)

public:
    Place from;
    std::vector<Place> targets;      // those of the right type, which are lit
    std::optional<Place> aim;        // one of them
    std::optional<QPointF> looseEnd; // under the mouse

    // None if `from` is neither a port nor a variable.
    static std::optional<Connection> startingAt(const Plan& plan, const Place& from,
                                                const Picture& picture);

    bool accepts(const Place& place) const;
    void aimAtNeighbour(int direction);

    // What to do next, for the line under the canvas.
    QString hint() const;

    // Edits the plan, if there is an aim.
    void complete(PlanDocument& document) const;
};

} // namespace assay::ui
