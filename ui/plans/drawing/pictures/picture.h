// One finished drawing of one version of a plan. It never changes, and paints alike on screen and
// into a file. Its coordinates are pixels at actual size.
#pragma once

#include "engine/draw/marks.h"
#include "ui/theme/theme.h"

#include <QLineF>
#include <QRectF>

#include <set>

class QPainter;

namespace assay::ui {

// A part that can be pointed at.
struct Spot {
    Place place;
    QRectF area;
    QRectF grip; // its title, which is where it is clicked and where its badge goes
    double radius = 0;
    Colour colour = Colour::Call;
    int column = 0;               // for the arrow keys
    QString description;          // for tooltips and screen readers
    QString words;                // those drawn on it, for find
    std::optional<Place> partner; // the other end of its wire
    QRectF foldHandle;            // empty unless it is a container
    bool folded = false;
};

// Where a dragged step can be dropped.
struct Gap {
    Position position;
    QLineF line;
    QString description; // of a move to it
};

// What is drawn over a picture.
struct Emphasis {
    Marks marks;
    std::set<Place> selected;
    std::set<Place> found;
    std::optional<Place> hovered;

    bool singlesOut(const Place& place) const
    {
        return selected.contains(place) || hovered == place;
    }
};

class Picture {
public:
    virtual ~Picture() = default;

    const QRectF& bounds() const { return m_bounds; }
    const std::vector<Spot>& spots() const { return m_spots; } // a part after its whole
    const std::vector<Gap>& gaps() const { return m_gaps; }

    const Spot* spotOf(const Place& place) const;
    virtual const Spot* spotAt(const QPointF& point) const;
    const Gap* gapNear(const QPointF& point) const; // null if the plan has no steps

    // What stands for a place that this picture may not show: itself, its step, the fold that it
    // is in, or else the plan.
    Place standIn(const Place& place) const;
    Marks standIns(const Marks& marks) const;

    // Only what touches `exposed`, and in less detail the smaller the painter's scale is.
    void paint(QPainter& painter, const QRectF& exposed, const Emphasis& emphasis) const;

    // Each spot as a block of its colour, for a minimap or a very small scale.
    void paintBlocks(QPainter& painter, const QRectF& exposed, const Marks& marks) const;

protected:
    virtual void paintParts(QPainter& painter, const QRectF& exposed,
                            const Emphasis& emphasis) const = 0;

    void addSpot(Spot spot);
    void addGaps(std::vector<Gap> gaps) { m_gaps = std::move(gaps); }
    void hide(std::map<Place, Place> hidden) { m_hidden = std::move(hidden); }
    void cover(const QRectF& area) { m_bounds |= area; }

private:
    QRectF m_bounds;
    std::vector<Spot> m_spots;
    std::map<Place, std::size_t> m_spotIndices;
    std::map<Place, Place> m_hidden;
    std::vector<Gap> m_gaps;
};

} // namespace assay::ui
