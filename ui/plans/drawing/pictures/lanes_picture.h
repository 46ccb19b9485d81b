// The lifetime lanes as a picture: a row for each step and a bar for each resource. Resources whose
// lives do not overlap share a column, so that a long plan stays narrow.
#pragma once

#include "engine/draw/lanes.h"
#include "ui/plans/drawing/pictures/lane_bar.h"

#include <QCoreApplication>

namespace assay::ui {

class LanesPicture : public Picture {
    Q_DECLARE_TR_FUNCTIONS(LanesPicture)

public:
    explicit LanesPicture(const Plan& plan, const Folds& folds = {});

private:
    void addRows();
    void addBars();

    void paintParts(QPainter& painter, const QRectF& exposed,
                    const Emphasis& emphasis) const override;
    void paintRow(QPainter& painter, std::size_t row) const;
    void paintRule(QPainter& painter, const QRectF& area, const QString& caption) const;

    Lanes m_lanes;
    Lettering m_lettering;
    QRectF m_start;
    std::vector<QRectF> m_rows; // one a node of the outline, and one for the end of the plan
    std::vector<QString> m_titles;
    std::vector<QString> m_arguments;
    std::vector<LaneBar> m_bars;
};

} // namespace assay::ui
