// The region of a patch as a drawing: callers on the left, then the touched functions, then what
// they reach, in a column for each depth. It never changes.
#pragma once

#include "engine/draw/graph_layout.h"
#include "ui/patch/patch_words.h"
#include "ui/plans/drawing/pictures/lettering.h"

#include <set>

namespace assay::ui {

// A box is linked to at most one neighbour, on the way to the patch, so no two links cross.
LayoutRequest layoutRequestFor(const std::vector<RegionFunction>& region);

class RegionPicture {
public:
    RegionPicture(std::shared_ptr<const PatchCheck> check, const LayoutRequest& request,
                  const std::vector<Point>& corners);

    const QRectF& bounds() const { return m_bounds; }
    const QRectF& areaOf(std::size_t node) const { return m_areas.at(node); }
    std::optional<std::size_t> nodeAt(const QPointF& point) const;
    std::size_t neighbourOf(std::size_t node, const QPoint& heading) const; // itself at an edge
    QString describe(std::size_t node) const;

    // Calls that do not lead to the next column are drawn only for the chosen function.
    void paint(QPainter& painter, const QRectF& exposed, PatchSide side,
               std::optional<std::size_t> chosen) const;

private:
    void paintCall(QPainter& painter, std::size_t from, std::size_t to, Colour ink) const;
    void paintNode(QPainter& painter, std::size_t node, PatchSide side) const;

    std::shared_ptr<const PatchCheck> m_check;
    Lettering m_lettering;
    std::vector<QRectF> m_areas; // one a function
    QRectF m_bounds;
    std::set<std::pair<std::size_t, PatchSide>> m_faulting;
};

} // namespace assay::ui
