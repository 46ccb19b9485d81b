#include "ui/plans/drawing/pictures/node_card.h"

#include "engine/draw/columns.h"
#include "ui/plans/drawing/pictures/steps.h"
#include "ui/plans/drawing/pictures/strokes.h"

#include <QPainter>

namespace assay::ui {
namespace {

constexpr double padding = 10;
constexpr double signRoom = 16;
constexpr double widestStep = 300;
constexpr double widestFold = 340;
constexpr double widestVariable = 144;

QRectF padded(const QRectF& area)
{
    return area.adjusted(padding, 0, -padding, 0);
}

bool hasSign(NodeKind kind)
{
    return kind != NodeKind::Assign && kind != NodeKind::RawBlock;
}

} // namespace

NodeCard::NodeCard(const Node& node)
    : m_kind(node.kind),
      m_isVariable(columnOf(node) != GraphColumn::Steps),
      m_undeclared(node.undeclared),
      m_folded(node.folded),
      m_title(labelOf(node.title)),
      m_detail(labelOf(node.detail))
{
    for (const Port& port : node.ports)
        m_rows.push_back(
            {labelOf(port.parameter), valueOf(port), portOffset(node, m_rows.size()), !port.value});
    for (const Reference& reference : node.references) {
        if (reference.port)
            m_rows[*reference.port].wire = reference.kind;
    }
}

double NodeCard::wantedWidth(const Lettering& lettering) const
{
    if (m_isVariable) {
        const double words =
            std::max(lettering.name.widthOf(m_title), lettering.caption.widthOf(m_detail));
        return std::min(words + 2 * padding, widestVariable);
    }
    double words = m_kind == NodeKind::Call ? lettering.name.widthOf(m_title)
                                            : lettering.code.widthOf(m_title) + signRoom;
    if (isContainer(m_kind))
        words += foldHandleWidth + (m_folded ? lettering.caption.widthOf(m_detail) : 0);
    for (const Row& row : m_rows)
        words = std::max(words, lettering.code.widthOf(row.parameter + "  " + row.value));
    return std::clamp(words + 2 * padding, widestVariable, m_folded ? widestFold : widestStep);
}

double NodeCard::radius() const
{
    if (m_kind == NodeKind::Resource || m_kind == NodeKind::Exit)
        return metrics::header / 2;
    return m_isVariable && m_kind != NodeKind::Stub ? 2 : spacing::radius;
}

QRectF NodeCard::headerIn(const QRectF& area)
{
    return {area.topLeft(), QSizeF(area.width(), metrics::header)};
}

QRectF NodeCard::portIn(const QRectF& area, std::size_t port) const
{
    return {area.left(), area.top() + m_rows[port].offset - metrics::port / 2, area.width(),
            metrics::port};
}

void NodeCard::paint(QPainter& painter, const QRectF& area, const Lettering& lettering) const
{
    if (m_isVariable)
        paintVariable(painter, area, lettering);
    else if (m_kind == NodeKind::Call)
        paintCall(painter, area, lettering);
    else if (m_kind != NodeKind::End)
        paintLine(painter, area, lettering);
}

void NodeCard::paintVariable(QPainter& painter, const QRectF& area,
                             const Lettering& lettering) const
{
    const Colour ink = m_undeclared ? Colour::Fail : colourOf(m_kind);
    const bool isLent = m_kind == NodeKind::Scratch || m_kind == NodeKind::Stub;
    const Qt::PenStyle rim = m_undeclared ? Qt::DotLine : isLent ? Qt::DashLine : Qt::SolidLine;
    painter.setPen(QPen(faded(ink, 0.75), 1, rim));
    painter.setBrush(wash(ink));
    painter.drawRoundedRect(area, radius(), radius());
    const QRectF words = padded(area);
    lettering.name.write(painter, words.adjusted(0, 3, 0, -16), m_title, ink, Qt::AlignHCenter);
    lettering.caption.write(painter, words.adjusted(0, 19, 0, -4), m_detail, Colour::Muted,
                            Qt::AlignHCenter);
}

void NodeCard::paintCall(QPainter& painter, const QRectF& area, const Lettering& lettering) const
{
    const QRectF header = headerIn(area);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash(Colour::Call));
    painter.drawRoundedRect(area, radius(), radius());
    if (!m_rows.empty()) {
        const QRectF body = area.adjusted(0, header.height(), 0, 0);
        painter.setBrush(colour(Colour::Surface));
        painter.drawRoundedRect(body, radius(), radius());
        painter.drawRect(body.adjusted(0, 0, 0, -radius()));
    }
    painter.setPen(QPen(faded(Colour::Call, 0.55), 1, m_undeclared ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(area, radius(), radius());
    lettering.name.write(painter, padded(header), m_title, Colour::Text);

    // The guard stands beside the arrow that leads into the call.
    const QRectF guard(QPointF(area.left() + 2 * padding + 6, area.top() - 18),
                       area.topRight() + QPointF(-padding, -2));
    lettering.caption.write(painter, guard, m_detail, Colour::Muted);
    for (std::size_t port = 0; port < m_rows.size(); ++port)
        paintRow(painter, portIn(area, port), m_rows[port], lettering);
}

void NodeCard::paintRow(QPainter& painter, const QRectF& area, const Row& row,
                        const Lettering& lettering)
{
    const QRectF words = padded(area);
    const double spare = words.width() - padding - lettering.code.widthOf(row.value);
    const double nameWidth =
        std::min(lettering.code.widthOf(row.parameter), std::max(spare, words.width() / 2));
    const Colour ink = row.wire ? colourOf(*row.wire) : row.unset ? Colour::Fail : Colour::Text;
    lettering.code.write(painter, {words.topLeft(), QSizeF(nameWidth, words.height())},
                         row.parameter, Colour::Muted);
    lettering.code.write(painter, words.adjusted(nameWidth + padding, 0, 0, 0), row.value, ink,
                         Qt::AlignRight);

    const bool onRight = row.wire && concernsResource(*row.wire);
    paintDot(painter, {onRight ? area.right() : area.left(), area.center().y()},
             colour(row.wire || row.unset ? ink : Colour::Line),
             colour(row.wire ? ink : Colour::Surface));
}

// The frame behind an open container's line is its group's.
void NodeCard::paintLine(QPainter& painter, const QRectF& area, const Lettering& lettering) const
{
    if (m_kind == NodeKind::Otherwise) {
        painter.setPen(QPen(colour(Colour::Line), 1, Qt::DashLine));
        painter.drawLine(area.topLeft() + QPointF(0, 3), area.topRight() + QPointF(0, 3));
    } else if (m_folded) {
        painter.setPen(QPen(colour(Colour::Line), 1));
        painter.setBrush(faded(Colour::Muted, 0.06));
        painter.drawRoundedRect(area, radius(), radius());
    } else if (!isContainer(m_kind)) {
        const Qt::PenStyle rim = m_kind == NodeKind::RawBlock ? Qt::DashLine : Qt::SolidLine;
        painter.setPen(QPen(colour(Colour::Line), 1, rim));
        painter.setBrush(colour(Colour::Surface));
        painter.drawRoundedRect(area, radius(), radius());
    }
    paintStepSign(painter, m_kind, {area.left() + padding + 5, area.center().y()});
    QRectF words = padded(area).adjusted(hasSign(m_kind) ? signRoom : 0, 0, 0, 0);
    if (isContainer(m_kind)) {
        words.setRight(area.right() - foldHandleWidth);
        paintFoldSign(painter, m_folded, {words.right() + foldHandleWidth / 2, area.center().y()});
    }
    if (m_folded) {
        lettering.caption.write(painter, words, m_detail, Colour::Muted, Qt::AlignRight);
        words.setRight(words.right() - lettering.caption.widthOf(m_detail) - padding);
    }
    lettering.code.write(painter, words, m_title, Colour::Text);
}

} // namespace assay::ui
