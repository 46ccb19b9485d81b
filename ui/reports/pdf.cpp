#include "ui/reports/pdf.h"

#include "ui/reports/typesetter.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace assay::ui {
namespace {

constexpr int dotsPerInch = 96; // the theme's spacing is in such dots
constexpr double marginMillimetres = 16;
constexpr double footerHeight = 32;

void drawFooter(QPainter& painter, const QRectF& area, const QString& title, int page, int pages)
{
    QFont font;
    font.setPointSizeF(7.5);
    painter.setFont(font);
    painter.setPen(colour(Colour::Muted, false));
    const int room = static_cast<int>(area.width() * 0.85);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignBottom,
                     painter.fontMetrics().elidedText(title, Qt::ElideRight, room));
    painter.drawText(area, Qt::AlignRight | Qt::AlignBottom,
                     QString("%1 / %2").arg(page).arg(pages));
}

void drawPage(QPainter& painter, const QTextDocument& text, int index)
{
    QAbstractTextDocumentLayout::PaintContext context;
    context.clip = QRectF(QPointF(0, index * text.pageSize().height()), text.pageSize());
    painter.save();
    painter.translate(-context.clip.topLeft());
    painter.setClipRect(context.clip);
    text.documentLayout()->draw(&painter, context);
    painter.restore();
}

} // namespace

std::string pdfOf(const doc::Document& document)
{
    const QString title = toQString(doc::textOf(document.title));
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(title);
    writer.setCreator("Assay");
    writer.setResolution(dotsPerInch);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins(QMarginsF() + marginMillimetres, QPageLayout::Millimeter);

    QTextDocument text;
    text.documentLayout()->setPaintDevice(&writer);
    text.setPageSize(QSizeF(writer.width(), writer.height() - footerHeight));
    typeset(document, text);

    QPainter painter(&writer);
    const QRectF footer(0, text.pageSize().height(), writer.width(), footerHeight);
    const int pages = text.pageCount();
    for (int index = 0; index < pages; ++index) {
        if (index > 0)
            writer.newPage();
        drawPage(painter, text, index);
        drawFooter(painter, footer, title, index + 1, pages);
    }
    painter.end();
    return bytes.data().toStdString();
}

} // namespace assay::ui
