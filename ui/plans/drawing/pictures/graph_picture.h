// The resource graph as a picture: cards for its nodes, frames for its groups, wires for its edges.
#pragma once

#include "engine/draw/arrangement.h"
#include "ui/plans/drawing/pictures/node_card.h"
#include "ui/plans/drawing/pictures/picture.h"

#include <QPainterPath>

namespace assay::ui {

// A graph whose words have been measured, and that waits for its layout.
struct MeasuredGraph {
    explicit MeasuredGraph(const Plan& plan, const Folds& folds = {});

    QString name;
    PlanGraph graph;
    Lettering lettering;
    std::vector<NodeCard> cards;
    LayoutRequest request;
};

class GraphPicture : public Picture {
public:
    GraphPicture(MeasuredGraph measured, const std::vector<Point>& corners);

    const Spot* spotAt(const QPointF& point) const override; // a wire stands for its port

private:
    struct Strand {
        EdgeKind kind;
        Place source;
        Place user;
        QPolygonF points;
        QPainterPath branch; // what no earlier strand of its trunk has drawn
        bool endsAtFold = false;
    };

    void addSpots(std::size_t node, const std::map<Place, Place>& partners);
    void addStrands(const std::vector<Wire>& wires);

    void paintParts(QPainter& painter, const QRectF& exposed,
                    const Emphasis& emphasis) const override;
    void paintFrames(QPainter& painter, const QRectF& exposed) const;
    void paintOrder(QPainter& painter, const QRectF& exposed) const;
    void paintStrands(QPainter& painter, const QRectF& exposed, const Emphasis& emphasis) const;
    void paintEnd(QPainter& painter, const Strand& strand, Colour ink) const;

    MeasuredGraph m_measured;
    QRectF m_title;
    std::vector<QRectF> m_areas; // one a node
    std::vector<Strand> m_strands;
    std::vector<std::pair<std::size_t, std::size_t>> m_order;
};

} // namespace assay::ui
