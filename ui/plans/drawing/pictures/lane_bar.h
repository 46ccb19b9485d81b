// One resource in the lifetime lanes: its name where it is born, its bars, and a mark with a word
// for each thing that happens to it.
#pragma once

#include "engine/draw/lanes.h"
#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/plans/drawing/pictures/picture.h"

#include <span>

namespace assay::ui {

class LaneBar {
public:
    // `start` and `rows` are the areas of the row before the first step, and of all that follow.
    LaneBar(const Lane& lane, const QRectF& start, std::span<const QRectF> rows,
            const Lettering& lettering);

    const QRectF& area() const { return m_area; }
    double top() const { return m_area.top(); }
    double bottom() const { return m_area.bottom(); }
    double width() const { return m_area.width(); }
    void moveTo(double left) { m_area.moveLeft(left); }

    std::vector<Spot> spots() const;
    void paint(QPainter& painter, const QRectF& exposed, const Lettering& lettering) const;

private:
    struct Stretch {
        double top = 0;
        double bottom = 0;
        bool leaks = false;
    };

    struct Sign {
        LifeEventKind kind = LifeEventKind::Used;
        Place place;
        QString word;
        double width = 0;
    };

    QRectF nameArea() const;
    QRectF signArea(double y, const Sign& sign) const;
    double axis() const;

    Place m_place;
    QString m_name;
    QString m_type;
    double m_nameY = 0;
    double m_nameWidth = 0;
    std::vector<Stretch> m_stretches;
    std::map<double, Sign> m_signs; // by height; the gravest of a row
    QRectF m_area;
};

// These two are also the legend's.
void paintLifeBar(QPainter& painter, double x, double top, double bottom, bool leaks);
void paintLifeSign(QPainter& painter, LifeEventKind kind, const QPointF& centre);

} // namespace assay::ui
