// One node of the graph as it is painted: its words, how wide they are, and its shape.
#pragma once

#include "engine/draw/plan_graph.h"
#include "ui/plans/drawing/pictures/lettering.h"

namespace assay::ui {

class NodeCard {
public:
    explicit NodeCard(const Node& node);

    // Long names are shortened, so there is a most that a card asks for.
    double wantedWidth(const Lettering& lettering) const;
    double radius() const;

    void paint(QPainter& painter, const QRectF& area, const Lettering& lettering) const;

    static QRectF headerIn(const QRectF& area);
    QRectF portIn(const QRectF& area, std::size_t port) const;

private:
    struct Row {
        QString parameter;
        QString value;
        double offset = 0;
        bool unset = false;
        std::optional<EdgeKind> wire;
    };

    void paintVariable(QPainter& painter, const QRectF& area, const Lettering& lettering) const;
    void paintCall(QPainter& painter, const QRectF& area, const Lettering& lettering) const;
    void paintLine(QPainter& painter, const QRectF& area, const Lettering& lettering) const;
    static void paintRow(QPainter& painter, const QRectF& area, const Row& row,
                         const Lettering& lettering);

    NodeKind m_kind;
    bool m_isVariable;
    bool m_undeclared;
    bool m_folded;
    QString m_title;
    QString m_detail;
    std::vector<Row> m_rows;
};

} // namespace assay::ui
