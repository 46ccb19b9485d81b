#include "ui/plans/drawing/picture_file.h"

#include "model/text/printable.h"
#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/plans/drawing/pictures/strokes.h"
#include "ui/plans/drawing/violation_text.h"
#include "ui/theme/wording.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace assay::ui {
namespace {

constexpr double margin = 20;
constexpr double leastWidth = 520; // the legend's
constexpr double legendHeight = 40;
constexpr double badgeRoom = 20;
constexpr int longestNote = 600;
constexpr int screenDpi = 96;
constexpr double longestImageSide = 32000; // pixels; QPainter draws no further

// The picture, the legend and the notes, one below the other.
class Poster {
public:
    Poster(const Picture& picture, DrawingKind kind, const Marks& marks)
        : m_picture(picture), m_kind(kind), m_emphasis{marks}
    {
        const double width = std::max(picture.bounds().width(), leastWidth);
        m_legend = {margin, margin + picture.bounds().height(), width, legendHeight};
        double top = m_legend.bottom();
        const QFontMetricsF metrics(m_lettering.caption.font());
        for (const auto& [place, violations] : marks) {
            for (const Violation& violation : violations) {
                const QString text =
                    toQString(printable(violationText(violation).toStdString())).left(longestNote);
                QRectF area(margin + badgeRoom, top, width - badgeRoom, 0);
                area.setHeight(metrics.boundingRect(area, Qt::TextWordWrap, text).height() +
                               spacing::normal);
                m_notes.push_back({area, text, violation.severity});
                top = area.bottom();
            }
        }
        m_size = QSizeF(width + 2 * margin, top + margin / 2).toSize();
    }

    QSize size() const { return m_size; }

    void paintOn(QPaintDevice& device, double scale = 1) const
    {
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, m_size), colour(Colour::Surface));
        paintLegend(painter, m_legend, m_kind);
        for (const Note& note : m_notes) {
            paintBadge(painter, {margin, note.area.top() - 1, 14, 14}, note.severity);
            painter.setFont(m_lettering.caption.font());
            painter.setPen(colour(Colour::Text));
            painter.drawText(note.area, Qt::TextWordWrap, note.text);
        }
        const QRectF& bounds = m_picture.bounds();
        painter.translate(std::round(m_legend.center().x() - bounds.center().x()),
                          std::round(margin - bounds.top()));
        m_picture.paint(painter, bounds, m_emphasis);
    }

private:
    struct Note {
        QRectF area;
        QString text;
        Severity severity;
    };

    const Picture& m_picture;
    DrawingKind m_kind;
    Emphasis m_emphasis;
    Lettering m_lettering;
    QRectF m_legend;
    std::vector<Note> m_notes;
    QSize m_size;
};

// Qt writes a font's local name, such as "Sans Serif", which a browser does not know.
void addGenericFamily(QByteArray& svg, const QFont& font, const QByteArray& generic)
{
    const QByteArray named = "font-family=\"" + font.family().toUtf8();
    svg.replace(named + '"', named + ", " + generic + '"');
}

void writeSvg(QBuffer& out, const Poster& poster)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(screenDpi);
    svg.setSize(poster.size());
    svg.setViewBox(QRect({}, poster.size()));
    poster.paintOn(svg);
    addGenericFamily(out.buffer(), monospaceFont(), "monospace");
    addGenericFamily(out.buffer(), scaledFont(1), "sans-serif");
}

// At twice its size, to be sharp on a dense screen, unless the plan is very long.
void writePng(QBuffer& out, const Poster& poster)
{
    const double scale =
        std::min(2.0, longestImageSide / std::max(poster.size().width(), poster.size().height()));
    QImage image(poster.size() * scale, QImage::Format_RGB32);
    image.fill(colour(Colour::Surface));
    poster.paintOn(image, scale);
    image.save(&out, "PNG");
}

void writePdf(QBuffer& out, const Poster& poster)
{
    QPdfWriter pdf(&out);
    pdf.setResolution(screenDpi);
    pdf.setPageSize(
        QPageSize(QSizeF(poster.size()) / screenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    poster.paintOn(pdf);
}

} // namespace

void writePicture(const Path& file, PictureFormat format, const Picture& picture, DrawingKind kind,
                  const Marks& marks)
{
    constexpr std::array writers{writeSvg, writePng, writePdf};
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writers.at(static_cast<std::size_t>(format))(buffer, Poster(picture, kind, marks));
    writeFile(file, buffer.data().toStdString());
}

} // namespace assay::ui
