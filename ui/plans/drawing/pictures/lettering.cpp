#include "ui/plans/drawing/pictures/lettering.h"

#include "model/text/printable.h"
#include "ui/theme/wording.h"

#include <QPainter>

namespace assay::ui {
namespace {

constexpr double legibleScale = 0.3;
constexpr qsizetype longestLabel = 200;

QFont sized(QFont font, int pixels, QFont::Weight weight)
{
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace

Typeface::Typeface(const QFont& font, int pixels, QFont::Weight weight)
    : m_font(sized(font, pixels, weight)), m_metrics(m_font)
{
}

double Typeface::widthOf(const QString& text) const
{
    return std::ceil(m_metrics.horizontalAdvance(text)) + 1;
}

void Typeface::write(QPainter& painter, const QRectF& area, const QString& text, Colour ink,
                     Qt::Alignment side) const
{
    if (text.isEmpty() || painter.worldTransform().m11() < legibleScale)
        return;
    const QString shown = m_metrics.elidedText(text, Qt::ElideMiddle, area.width());
    const double spare = side == Qt::AlignLeft ? 0 : area.width() - widthOf(shown);
    const double baseline = area.center().y() + (m_metrics.ascent() - m_metrics.descent()) / 2;
    painter.setFont(m_font);
    painter.setPen(colour(ink));
    painter.drawText(
        QPointF(area.left() + (side == Qt::AlignHCenter ? spare / 2 : spare), std::round(baseline)),
        shown);
}

Lettering::Lettering()
    : name(monospaceFont(), 12, QFont::Bold),
      code(monospaceFont(), 11, QFont::Normal),
      caption(scaledFont(1), 10, QFont::Normal)
{
}

QString labelOf(const Message& message)
{
    return labelOf(translated(message).toStdString());
}

QString labelOf(std::string_view text)
{
    return withoutPackages(toQString(printable(text))).left(longestLabel);
}

} // namespace assay::ui
