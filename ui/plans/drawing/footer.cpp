#include "ui/plans/drawing/footer.h"

#include "ui/plans/drawing/canvas.h"
#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QPainter>

namespace assay::ui {

Footer::Footer(const Canvas& canvas, DrawingKind kind) : m_canvas(canvas), m_kind(kind)
{
    setAccessibleName(tr("Legend and hints"));
    setFixedHeight(fontMetrics().height() + spacing::normal + 2);
    connect(&canvas, &Canvas::stateChanged, this, &Footer::follow);
}

void Footer::follow()
{
    QString text = hintFor(m_canvas.gesture());
    m_severity.reset();
    if (const Spot* spot = m_canvas.currentSpot(); spot && text.isEmpty()) {
        if (const auto violations = m_canvas.violationsAt(spot->place); !violations.empty()) {
            text = labelOf(violations.front().message);
            m_severity = violations.front().severity;
        }
    }
    if (std::exchange(m_text, text) == text)
        return;
    setAccessibleDescription(text);
    setToolTip(text.isEmpty() ? text : plainTooltip(text));
    update();
}

void Footer::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    painter.fillRect(0, 0, width(), 1, colour(Colour::Border));
    QRect area = rect().adjusted(spacing::normal + spacing::tight, 1, -spacing::normal, 0);
    if (m_text.isEmpty()) {
        paintLegend(painter, area, m_kind);
        return;
    }
    if (m_severity) {
        const QPoint corner(area.left(), (height() - spacing::icon) / 2);
        lookOf(*m_severity).icon().paint(&painter, {corner, QSize(spacing::icon, spacing::icon)});
        area.setLeft(area.left() + spacing::icon + spacing::tight);
    }
    painter.setPen(colour(Colour::Text));
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText(m_text, Qt::ElideRight, area.width()));
}

} // namespace assay::ui
