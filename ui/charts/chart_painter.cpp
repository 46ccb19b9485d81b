#include "ui/charts/chart_painter.h"

#include "model/match.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QPainter>

namespace assay::ui {
namespace {

QFont chartFont(bool bold)
{
    QFont font = scaledFont(1, bold ? QFont::DemiBold : QFont::Normal);
    font.setPixelSize(static_cast<int>(chart::fontPixels));
    return font;
}

QColor colourOf(const chart::Ink& ink, bool dark)
{
    QColor tint(QRgb{chart::rgbOf(ink, dark)});
    tint.setAlphaF(static_cast<float>(ink.opacity));
    return tint;
}

QPolygonF polygonOf(const std::vector<Point>& points)
{
    QPolygonF polygon;
    for (const auto& [x, y] : points)
        polygon << QPointF(x, y);
    return polygon;
}

void paintLine(QPainter& painter, const chart::Polyline& line, const QColor& tint)
{
    QPolygonF points = polygonOf(line.points);
    // A hairline of the grid is sharp only through the middles of pixels.
    const QRectF bounds = points.boundingRect();
    if (line.width == 1 && bounds.height() == 0)
        points.translate(0, std::floor(bounds.top()) + 0.5 - bounds.top());
    else if (line.width == 1 && bounds.width() == 0)
        points.translate(std::floor(bounds.left()) + 0.5 - bounds.left(), 0);
    painter.setPen(QPen(tint, line.width, line.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap,
                        Qt::BevelJoin));
    painter.drawPolyline(points);
}

void paintText(QPainter& painter, const chart::Text& text, const QColor& tint)
{
    const QString words = toQString(text.words);
    const QFont font = chartFont(text.bold);
    const QFontMetricsF metrics(font);
    const double before = text.anchor == chart::Anchor::Start    ? 0
                          : text.anchor == chart::Anchor::Middle ? 0.5
                                                                 : 1;
    painter.setFont(font);
    painter.setPen(tint);
    painter.drawText(QPointF(text.at.x - before * metrics.horizontalAdvance(words),
                             text.at.y + metrics.capHeight() / 2),
                     words);
}

} // namespace

chart::Lettering chartLettering()
{
    return {[plain = QFontMetricsF(chartFont(false)),
             strong = QFontMetricsF(chartFont(true))](std::string_view words, bool bold) {
                return (bold ? strong : plain).horizontalAdvance(toQString(words));
            },
            [](std::string_view english) {
                return QCoreApplication::translate("Messages", std::string(english).c_str())
                    .toStdString();
            }};
}

void paintDrawing(QPainter& painter, const chart::Drawing& drawing, bool dark)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(0, 0, drawing.size.width, drawing.size.height),
                     colour(Colour::Surface, dark));
    const auto fillWith = [&](const chart::Ink& ink) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOf(ink, dark));
    };
    for (const chart::Shape& shape : drawing.shapes) {
        match(
            shape,
            [&](const chart::Polyline& line) {
                paintLine(painter, line, colourOf(line.ink, dark));
            },
            [&](const chart::Polygon& area) {
                fillWith(area.ink);
                painter.drawPolygon(polygonOf(area.points));
            },
            [&](const chart::Dot& dot) {
                fillWith(dot.ink);
                painter.drawEllipse(QPointF(dot.centre.x, dot.centre.y), dot.radius, dot.radius);
            },
            [&](const chart::Text& text) { paintText(painter, text, colourOf(text.ink, dark)); });
    }
}

std::string chartFileBytes(const chart::Chart& chart, PictureFormat format)
{
    constexpr double width = 760;
    const chart::Lettering lettering = chartLettering();
    const Size size{width, std::ceil(chart::heightFor(chart, width, lettering))};
    const chart::Drawing drawing = chart::layOut(chart, size, lettering);
    if (format == PictureFormat::Svg)
        return chart::svgOf(drawing);
    return pictureBytes(format, QSizeF(size.width, size.height).toSize(),
                        [&](QPainter& painter) { paintDrawing(painter, drawing, false); });
}

} // namespace assay::ui
