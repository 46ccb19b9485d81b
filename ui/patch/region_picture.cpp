#include "ui/patch/region_picture.h"

#include "engine/ordering.h"
#include "ui/plans/drawing/pictures/strokes.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QPainter>

namespace assay::ui {
namespace {

using RegionNodes = std::vector<RegionFunction>;
using NodeColumn = std::vector<std::size_t>;

constexpr double nodeHeight = 38;
constexpr double widestNode = 240;
constexpr double nodePadding = 8;
constexpr double signSide = 14;
constexpr double betweenColumns = 36;
constexpr double betweenNodes = 8;
constexpr std::size_t longestSpreadColumn = 12;

QString captionOfNode(const RegionFunction& function, PatchSide side)
{
    QStringList parts{
        function.isAdded && side == PatchSide::Before
            ? PatchWords::tr("not there yet")
            : linesText(side == PatchSide::Before ? function.before : function.after)};
    if (function.isEntryPoint)
        parts << PatchWords::tr("entry");
    return parts.join(" · ");
}

Size sizeOfNode(const RegionFunction& function, const Lettering& lettering)
{
    const double words =
        std::max({lettering.name.widthOf(labelOf(function.name)),
                  lettering.caption.widthOf(captionOfNode(function, PatchSide::Before)),
                  lettering.caption.widthOf(captionOfNode(function, PatchSide::After))});
    return {std::min(words + signSide + 3 * nodePadding, widestNode), nodeHeight};
}

bool calls(const RegionNodes& region, std::size_t caller, std::size_t callee)
{
    return std::ranges::count(region[caller].callees, static_cast<int>(callee)) > 0;
}

// Puts `column` in the order of its neighbours in `inner`, which is a step nearer the patch.
void hangOn(NodeColumn& column, const NodeColumn& inner, const RegionNodes& region,
            std::vector<Link>& links)
{
    const bool isCallers = region[column.front()].depth < 0;
    std::map<std::size_t, std::size_t> neighbours;
    for (const std::size_t node : column) {
        const auto found = std::ranges::find_if(inner, [&](std::size_t other) {
            return isCallers ? calls(region, node, other) : calls(region, other, node);
        });
        neighbours[node] = std::min<std::size_t>(found - inner.begin(), inner.size() - 1);
    }
    sortStably(column, [&](std::size_t node) { return neighbours.at(node); });
    const auto link = [&](std::size_t node, std::size_t neighbour) {
        const LinkEnd own{node, nodeHeight / 2};
        const LinkEnd other{inner[neighbour], nodeHeight / 2};
        links.push_back(isCallers ? Link{own, other} : Link{other, own});
    };
    // A long column would pull its neighbours too far apart to be seen together.
    if (column.size() > longestSpreadColumn)
        return link(column[column.size() / 2], inner.size() / 2);
    for (const std::size_t node : column)
        link(node, neighbours.at(node));
}

void paintSign(QPainter& painter, const QIcon& icon, const QPointF& centre)
{
    const QPointF reach(signSide / 2, signSide / 2);
    const QTransform camera = painter.transform();
    painter.resetTransform(); // an icon is sharp only on whole pixels
    icon.paint(&painter, camera.mapRect(QRectF(centre - reach, centre + reach)).toRect());
    painter.setTransform(camera);
}

} // namespace

LayoutRequest layoutRequestFor(const RegionNodes& region)
{
    const Lettering lettering;
    LayoutRequest request{.gap = betweenNodes};
    std::map<int, NodeColumn> byDepth;
    for (const RegionFunction& function : region) {
        byDepth[function.depth].push_back(request.boxes.size());
        request.boxes.push_back(sizeOfNode(function, lettering));
    }
    for (const auto& [depth, column] : byDepth)
        request.columns.push_back(column);
    std::vector<NodeColumn>& columns = request.columns;
    const auto callers = static_cast<std::size_t>(
        std::ranges::count_if(byDepth, [](const auto& entry) { return entry.first < 0; }));
    for (std::size_t at = callers + 1; at < columns.size(); ++at)
        hangOn(columns[at], columns[at - 1], region, request.links);
    for (std::size_t at = callers; at > 0 && at < columns.size(); --at)
        hangOn(columns[at - 1], columns[at], region, request.links);
    return request;
}

RegionPicture::RegionPicture(std::shared_ptr<const PatchCheck> check, const LayoutRequest& request,
                             const std::vector<Point>& corners)
    : m_check(std::move(check)), m_areas(corners.size())
{
    double left = 0;
    for (const NodeColumn& column : request.columns) {
        double width = 0;
        for (const std::size_t node : column)
            width = std::max(width, request.boxes[node].width);
        for (const std::size_t node : column) {
            m_areas[node] = {left, std::round(corners[node].y), width, nodeHeight};
            m_bounds |= m_areas[node];
        }
        left += width + betweenColumns;
    }
    const auto mark = [this](const std::optional<CrashRecord>& crash, PatchSide side) {
        if (const auto node = crash ? placeInRegion(*crash, *m_check) : std::nullopt)
            m_faulting.emplace(*node, side);
    };
    for (const PatchFault& fault : m_check->faults) {
        mark(fault.before, PatchSide::Before);
        mark(fault.after, PatchSide::After);
    }
}

std::optional<std::size_t> RegionPicture::nodeAt(const QPointF& point) const
{
    const auto found =
        std::ranges::find_if(m_areas, [&](const QRectF& area) { return area.contains(point); });
    return found == m_areas.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - m_areas.begin());
}

std::size_t RegionPicture::neighbourOf(std::size_t node, const QPoint& heading) const
{
    std::size_t nearest = node;
    std::pair least(std::numeric_limits<double>::max(), 0.0);
    for (std::size_t other = 0; other < m_areas.size(); ++other) {
        const QPointF way = m_areas[other].topLeft() - m_areas[node].topLeft();
        const std::pair distance(std::abs(way.x()), std::abs(way.y()));
        if (QPointF::dotProduct(way, heading) > 0 && distance < least) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

QString RegionPicture::describe(std::size_t node) const
{
    const RegionFunction& function = m_check->region.at(node);
    const std::array roles{function.isAdded ? PatchWords::tr("The patch adds it.")
                                            : PatchWords::tr("The patch touches it."),
                           PatchWords::tr("It is reached at depth %1.").arg(function.depth),
                           PatchWords::tr("It leads to the patch.")};
    QStringList lines{
        PatchWords::tr("%1, at %2").arg(toQString(function.name), locationText(function.location)),
        roles.at(static_cast<std::size_t>(function.role))};
    if (function.isEntryPoint)
        lines << PatchWords::tr("It is a public entry point.");
    for (const auto& [side, pattern] : {std::pair(PatchSide::Before, PatchWords::tr("Before: %1")),
                                        std::pair(PatchSide::After, PatchWords::tr("After: %1"))}) {
        lines << pattern.arg(
            linesText(side == PatchSide::Before ? function.before : function.after));
        if (m_faulting.contains({node, side}))
            lines.back() = PatchWords::tr("%1, and a fault").arg(lines.back());
    }
    return lines.join('\n');
}

void RegionPicture::paint(QPainter& painter, const QRectF& exposed, PatchSide side,
                          std::optional<std::size_t> chosen) const
{
    const RegionNodes& region = m_check->region;
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t from = 0; from < region.size(); ++from) {
        for (const int callee : region[from].callees) {
            const auto to = static_cast<std::size_t>(callee);
            if (to >= region.size() || to == from)
                continue;
            if (chosen == from || chosen == to)
                paintCall(painter, from, to, Colour::Accent);
            else if (region[to].depth == region[from].depth + 1)
                paintCall(painter, from, to, Colour::Line);
        }
    }
    if (chosen)
        paintRing(painter, {.area = m_areas[*chosen], .radius = spacing::radius},
                  QPen(colour(Colour::Accent), 2));
    for (std::size_t node = 0; node < region.size(); ++node) {
        if (m_areas[node].intersects(exposed))
            paintNode(painter, node, side);
    }
}

void RegionPicture::paintCall(QPainter& painter, std::size_t from, std::size_t to, Colour ink) const
{
    const QRectF& caller = m_areas[from];
    const QRectF& callee = m_areas[to];
    const bool leavesRight = callee.left() >= caller.left();
    const bool entersLeft = callee.left() > caller.left();
    const QPointF start(leavesRight ? caller.right() : caller.left(), caller.center().y());
    const QPointF end(entersLeft ? callee.left() : callee.right(), callee.center().y());
    const QPointF leaving(leavesRight ? 1 : -1, 0);
    const QPointF entering(entersLeft ? 1 : -1, 0);
    constexpr double bend = betweenColumns * 0.7;
    QPainterPath path(start);
    path.cubicTo(start + leaving * bend, end - entering * bend, end - entering * spacing::tight);
    painter.strokePath(path, QPen(colour(ink), 1.3));
    paintArrowhead(painter, end, entering, colour(ink));
}

void RegionPicture::paintNode(QPainter& painter, std::size_t node, PatchSide side) const
{
    const RegionFunction& function = m_check->region[node];
    const QRectF& area = m_areas[node];
    const Look look = lookOf(side == PatchSide::Before ? function.before : function.after);
    painter.setPen(function.role == RegionRole::Touched
                       ? QPen(colour(Colour::Text), 2)
                       : QPen(faded(look.colour, 0.75), 1,
                              function.role == RegionRole::Caller ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(wash(look.colour));
    painter.drawRoundedRect(area, spacing::radius, spacing::radius);
    paintSign(painter, look.icon(), {area.left() + nodePadding + signSide / 2, area.center().y()});
    const QRectF words = area.adjusted(1.5 * nodePadding + signSide, 0, -nodePadding, 0);
    m_lettering.name.write(painter, words.adjusted(0, 4, 0, -17), labelOf(function.name),
                           Colour::Text);
    m_lettering.caption.write(painter, words.adjusted(0, 20, 0, -4), captionOfNode(function, side),
                              Colour::Muted);
    if (!m_faulting.contains({node, side}))
        return;
    const QPointF badge = area.topRight() + QPointF(-2, 2);
    painter.setPen(QPen(colour(Colour::Fail), 1));
    painter.setBrush(colour(Colour::Surface));
    painter.drawEllipse(badge, signSide * 0.7, signSide * 0.7);
    paintSign(painter, themedIcon("bug", Colour::Fail), badge);
}

} // namespace assay::ui
