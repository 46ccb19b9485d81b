#include "ui/plans/drawing/pictures/graph_picture.h"

#include "ui/plans/drawing/pictures/steps.h"
#include "ui/plans/drawing/pictures/strokes.h"
#include "ui/theme/looks.h"

#include <QPainter>

namespace assay::ui {
namespace {

constexpr double half = 0.5; // puts a one-pixel line on a pixel
constexpr double orderIndent = 15;

QPointF headingOf(const QPointF& from, const QPointF& to)
{
    return {to.x() < from.x() ? -1.0 : 1.0, 0};
}

std::optional<Colour> faultColour(const Marks& marks, const Place& place)
{
    const auto found = marks.find(place);
    if (place.parameter.empty() || found == marks.end() ||
        found->second.front().severity == Severity::Info)
        return std::nullopt;
    return lookOf(found->second.front().severity).colour;
}

} // namespace

MeasuredGraph::MeasuredGraph(const Plan& plan, const Folds& folds)
    : name(labelOf(plan.name)), graph(graphOf(plan, folds))
{
    std::vector<double> widths;
    for (const Node& node : graph.nodes)
        widths.push_back(cards.emplace_back(node).wantedWidth(lettering));
    request = layoutRequestFor(graph, widths);
}

GraphPicture::GraphPicture(MeasuredGraph measured, const std::vector<Point>& corners)
    : m_measured(std::move(measured)), m_order(orderEdges(m_measured.graph))
{
    const PlanGraph& graph = m_measured.graph;
    const Arrangement arrangement = arrange(graph, m_measured.request, corners);
    for (const Box& box : arrangement.boxes)
        m_areas.emplace_back(box.left + half, box.top + half, box.width, box.height);
    addStrands(arrangement.wires);
    hide(graph.hidden);

    if (graph.stepCount > 0) {
        const double width = m_measured.lettering.caption.widthOf(m_measured.name) + spacing::wide;
        m_title = {0, -22, std::min(width, m_areas.front().width()), 16};
        addSpot({{}, m_title, m_title, 4, Colour::Muted, 1, m_measured.name});
    }
    std::map<Place, Place> partners;
    for (const Strand& strand : m_strands) {
        partners.emplace(strand.user, strand.source);
        partners.emplace(strand.source, strand.user);
    }
    for (std::size_t node = 0; node < graph.nodes.size(); ++node)
        addSpots(node, partners);
    addGaps(gapsBetween(std::span(graph.nodes).first(graph.stepCount), graph.groups, m_areas,
                        metrics::inset));
}

void GraphPicture::addSpots(std::size_t index, const std::map<Place, Place>& partners)
{
    const Node& node = m_measured.graph.nodes[index];
    const QRectF& area = m_areas[index];
    const GraphColumn column = columnOf(node);
    const auto add = [&](const Place& place, const QRectF& whole, const QRectF& grip, double radius,
                         const QString& description, const QString& words) {
        const auto partner = partners.find(place);
        addSpot({place, whole, grip, radius, colourOf(node.kind), static_cast<int>(column),
                 description, words,
                 partner == partners.end() ? std::nullopt : std::optional(partner->second),
                 foldHandleOf(node, grip), node.folded});
    };
    cover(area);
    if (!isSelectable(node))
        return;
    add(node.place, area, column == GraphColumn::Steps ? NodeCard::headerIn(area) : area,
        m_measured.cards[index].radius(), descriptionOf(node), searchedWords(node));
    for (std::size_t port = 0; port < node.ports.size(); ++port) {
        const QRectF row = m_measured.cards[index].portIn(area, port).adjusted(5, 0, -5, 0);
        add(node.placeOfPort(port), row, row, 4, descriptionOf(node, node.ports[port]),
            labelOf(node.ports[port].parameter) + ' ' + valueOf(node.ports[port]));
    }
}

void GraphPicture::addStrands(const std::vector<Wire>& wires)
{
    constexpr double corner = 7;
    const PlanGraph& graph = m_measured.graph;
    std::map<std::pair<std::size_t, double>, double> drawnDownTo; // by source and where it leaves
    for (std::size_t index = 0; index < wires.size(); ++index) {
        const Edge& edge = graph.edges[index];
        QPolygonF points;
        for (const Point& point : wires[index])
            points << QPointF(point.x + half, point.y + half);
        QPolygonF branch = points;
        if (points.size() > 2 && points[2].y() > points[1].y() + 2 * corner) {
            const auto [drawn, first] = drawnDownTo.try_emplace({edge.source, points[0].y()}, 0);
            if (!first && drawn->second < points[2].y())
                branch = QPolygonF({{points[1].x(), drawn->second}, points[2], points[3]});
            drawn->second = points[2].y() - corner;
        }
        cover(points.boundingRect());
        m_strands.push_back({edge.kind, graph.nodes[edge.source].place, graph.placeOf(edge), points,
                             roundedPath(branch), graph.nodes[edge.user].folded});
    }
}

const Spot* GraphPicture::spotAt(const QPointF& point) const
{
    constexpr double reach = 6;
    if (const Spot* spot = Picture::spotAt(point))
        return spot;
    for (const Strand& strand : m_strands) {
        const QRectF lastRun = QRectF(strand.points.end()[-2], strand.points.back()).normalized();
        if (lastRun.adjusted(0, -reach, 0, reach).contains(point))
            return spotOf(strand.user);
    }
    return nullptr;
}

void GraphPicture::paintParts(QPainter& painter, const QRectF& exposed,
                              const Emphasis& emphasis) const
{
    m_measured.lettering.caption.write(painter, m_title.adjusted(2, 0, 0, 0), m_measured.name,
                                       Colour::Muted);
    paintFrames(painter, exposed);
    paintOrder(painter, exposed);
    paintStrands(painter, exposed, emphasis);
    for (std::size_t node = 0; node < m_areas.size(); ++node) {
        if (m_areas[node].adjusted(0, -metrics::port, 0, 0).intersects(exposed))
            m_measured.cards[node].paint(painter, m_areas[node], m_measured.lettering);
    }
}

void GraphPicture::paintFrames(QPainter& painter, const QRectF& exposed) const
{
    painter.setPen(QPen(colour(Colour::Line), 1));
    painter.setBrush(faded(Colour::Muted, 0.06));
    for (const Group& group : m_measured.graph.groups) {
        const QRectF frame = m_areas[group.head] | m_areas[group.end];
        if (frame.intersects(exposed))
            painter.drawRoundedRect(frame, spacing::radius, spacing::radius);
    }
}

void GraphPicture::paintOrder(QPainter& painter, const QRectF& exposed) const
{
    for (const auto& [from, to] : m_order) {
        const QPointF start = m_areas[from].bottomLeft() + QPointF(orderIndent, 0);
        const QPointF tip(start.x(), m_areas[to].top() - 2);
        if (tip.y() < exposed.top() || start.y() > exposed.bottom())
            continue;
        painter.setPen(QPen(colour(Colour::Line), 1));
        painter.drawLine(start, tip);
        paintArrowhead(painter, tip, {0, 1}, colour(Colour::Line));
    }
}

// Wires at fault go over the others, and those of what is pointed at get a glow beneath.
void GraphPicture::paintStrands(QPainter& painter, const QRectF& exposed,
                                const Emphasis& emphasis) const
{
    std::vector<const Strand*> shown;
    QPainterPath glow;
    for (const Strand& strand : m_strands) {
        const bool wholeTrunk = emphasis.singlesOut(strand.source);
        if (!wholeTrunk && emphasis.singlesOut(strand.user))
            glow.addPath(roundedPath(strand.points));
        const bool atFault = faultColour(emphasis.marks, strand.user).has_value();
        const QRectF extent =
            atFault ? strand.points.boundingRect() : strand.branch.controlPointRect();
        if (!extent.adjusted(0, -1, 0, 1).intersects(exposed))
            continue;
        shown.push_back(&strand);
        if (wholeTrunk)
            glow.addPath(strand.branch);
    }
    painter.strokePath(glow, QPen(faded(Colour::Accent, 0.2), 7, Qt::SolidLine, Qt::FlatCap));
    for (const Strand* strand : shown) {
        painter.strokePath(strand->branch, penOf(strand->kind));
        if (!faultColour(emphasis.marks, strand->user))
            paintEnd(painter, *strand, colourOf(strand->kind));
    }
    for (const Strand* strand : shown) {
        if (const auto fault = faultColour(emphasis.marks, strand->user)) {
            painter.strokePath(roundedPath(strand->points),
                               QPen(colour(*fault), 2.4, Qt::SolidLine, Qt::FlatCap));
            paintEnd(painter, *strand, *fault);
        }
    }
}

void GraphPicture::paintEnd(QPainter& painter, const Strand& strand, Colour ink) const
{
    const QPolygonF& points = strand.points;
    const bool backward = strand.kind == EdgeKind::Creates;
    const QPointF end = backward ? points.front() : points.back();
    const QPointF heading = headingOf(backward ? points[1] : points.end()[-2], end);
    const bool meetsDot = !backward && !strand.user.parameter.empty();
    paintEdgeEnd(painter, strand.kind, end - heading * (meetsDot ? 5 : 1), heading, colour(ink));
    // Several wires may meet a fold at one point, where their words would overprint.
    if (concernsResource(strand.kind) && !strand.endsAtFold) {
        const QRectF word(m_areas.front().right() + 17, points.back().y() - 14, 48, 13);
        m_measured.lettering.caption.write(painter, word, labelOf(nameOf(strand.kind)), ink);
    }
}

} // namespace assay::ui
