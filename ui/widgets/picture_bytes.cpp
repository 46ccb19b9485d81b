#include "ui/widgets/picture_bytes.h"

#include "ui/theme/theme.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <array>

namespace assay::ui {
namespace {

using Paint = std::function<void(QPainter&)>;

constexpr int screenDpi = 96;
constexpr double longestImageSide = 32000; // pixels; QPainter draws no further

void paintOn(QPaintDevice& device, const Paint& paint, double scale = 1)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    paint(painter);
}

// Qt writes a font's local name, such as "Sans Serif", which a browser does not know.
void addGenericFamily(QByteArray& svg, const QFont& font, const QByteArray& generic)
{
    const QByteArray named = "font-family=\"" + font.family().toUtf8();
    svg.replace(named + '"', named + ", " + generic + '"');
}

void writeSvg(QBuffer& out, QSize size, const Paint& paint)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(screenDpi);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    paintOn(svg, paint);
    addGenericFamily(out.buffer(), monospaceFont(), "monospace");
    addGenericFamily(out.buffer(), scaledFont(1), "sans-serif");
}

// At twice its size, to be sharp on a dense screen, unless it is very long.
void writePng(QBuffer& out, QSize size, const Paint& paint)
{
    const double scale = std::min(2.0, longestImageSide / std::max(size.width(), size.height()));
    QImage image(size * scale, QImage::Format_RGB32);
    image.fill(colour(Colour::Surface));
    paintOn(image, paint, scale);
    image.save(&out, "PNG");
}

void writePdf(QBuffer& out, QSize size, const Paint& paint)
{
    QPdfWriter pdf(&out);
    pdf.setResolution(screenDpi);
    pdf.setPageSize(
        QPageSize(QSizeF(size) / screenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintOn(pdf, paint);
}

} // namespace

std::string pictureBytes(PictureFormat format, QSize size, const Paint& paint)
{
    constexpr std::array writers{writeSvg, writePng, writePdf};
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writers.at(static_cast<std::size_t>(format))(buffer, size, paint);
    return buffer.data().toStdString();
}

} // namespace assay::ui
