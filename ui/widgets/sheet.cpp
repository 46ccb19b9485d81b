#include "ui/widgets/sheet.h"

#include "ui/theme/icons.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPainter>
#include <QPlainTextEdit>
#include <QTimer>

namespace assay::ui {

Sheet::Sheet(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setWidgetResizable(true);
    setContent(makeColumn({}));
}

void Sheet::setContent(QLayout* content)
{
    // The old content may hold the button that is being clicked.
    if (QWidget* old = takeWidget())
        old->deleteLater();
    QWidget* page = widgetOf(content);
    page->setProperty("surface", true);
    setWidget(page);
}

Card::Card(const QString& caption, std::optional<Colour> tint)
    : m_column(makeColumn({}, spacing::wide)), m_tint(tint)
{
    setLayout(m_column);
    setAccessibleName(caption);
    m_column->setAlignment(Qt::AlignTop);
    if (!caption.isEmpty())
        add(makeLabel(caption, TextStyle::Caption));
}

void Card::add(QWidget* widget)
{
    m_column->addWidget(widget);
}

void Card::add(QLayout* layout)
{
    m_column->addLayout(layout);
}

void Card::paintEvent(QPaintEvent*)
{
    QColor outline = colour(m_tint.value_or(Colour::Border));
    outline.setAlphaF(m_tint ? 0.4F : 1.0F);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(m_tint ? wash(*m_tint) : colour(Colour::Surface));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), spacing::radius,
                            spacing::radius);
}

QHBoxLayout* makeItem(const QIcon& icon, const QString& text, const QString& detail,
                      TextStyle style)
{
    QVBoxLayout* lines = makeColumn({makeParagraph(text, style)}, 0, 2);
    if (!detail.isEmpty())
        lines->addWidget(makeParagraph(detail, TextStyle::Muted));
    QHBoxLayout* row = makeRow({});
    row->addWidget(new IconLabel(icon), 0, Qt::AlignTop);
    row->addLayout(lines, 1);
    return row;
}

QLayout* makeFacts(const Facts& facts, TextStyle valueStyle)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(spacing::wide);
    grid->setVerticalSpacing(spacing::tight + 2);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const auto& [name, value] : facts) {
        if (value.isEmpty())
            continue;
        grid->addWidget(makeLabel(name, TextStyle::Muted), row, 0, Qt::AlignTop);
        grid->addWidget(makeParagraph(value, valueStyle), row++, 1);
    }
    return grid;
}

QWidget* makeCodeBox(const QString& text, const QString& accessibleName, int mostLines)
{
    // A compiler can print megabytes, which would stall the window. Copy still gives it all.
    constexpr qsizetype mostShown = 32'000;
    const QString shown = text.size() > mostShown ? text.left(mostShown) + "\n…" : text.trimmed();
    auto* box = new QPlainTextEdit(shown);
    box->setAccessibleName(accessibleName);
    box->setProperty("card", true);
    box->setReadOnly(true);
    box->setTabChangesFocus(true);
    box->setFont(monospaceFont());
    box->setLineWrapMode(QPlainTextEdit::NoWrap);
    box->document()->setDocumentMargin(spacing::normal);
    const int lines = std::min(box->blockCount(), mostLines);
    box->setFixedHeight(lines * (box->fontMetrics().lineSpacing() + 1) + spacing::section +
                        spacing::tight);
    return box;
}

QLayout* makeDisclosure(const QString& title, QWidget* content)
{
    QPushButton* link = makeLink(title, [] {});
    const auto showContent = [link, content](bool shown) {
        link->setIcon(themedIcon(shown ? "chevron-down" : "chevron-right", Colour::Accent));
        content->setVisible(shown);
    };
    showContent(false);
    QObject::connect(link, &QPushButton::clicked, content,
                     [showContent, content] { showContent(content->isHidden()); });
    QVBoxLayout* column = makeColumn({link, content}, 0, spacing::tight);
    column->setAlignment(link, Qt::AlignLeft);
    return column;
}

QPushButton* makeLink(const QString& text, std::function<void()> clicked)
{
    QPushButton* link = makeButton(QString(text).replace('&', "&&"), std::move(clicked));
    link->setFlat(true);
    link->setCursor(Qt::PointingHandCursor);
    link->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    return link;
}

QPushButton* makeCopyButton(const QString& text, const QString& copied)
{
    constexpr std::chrono::milliseconds tickShown{1500};
    const QIcon icon = themedIcon("copy", Colour::Accent);
    QPushButton* link = makeLink(text, [copied] { QGuiApplication::clipboard()->setText(copied); });
    link->setIcon(icon);
    QObject::connect(link, &QPushButton::clicked, link, [link, icon, tickShown] {
        link->setIcon(themedIcon("outcome-pass", Colour::Pass));
        QTimer::singleShot(tickShown, link, [link, icon] { link->setIcon(icon); });
    });
    return link;
}

} // namespace assay::ui
