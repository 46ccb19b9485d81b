#include "ui/widgets/controls.h"

#include "ui/theme/icons.h"

#include <QAction>
#include <QHeaderView>
#include <QPainter>
#include <QTableView>
#include <QTreeView>

namespace assay::ui {
namespace {

QFont fontFor(TextStyle style)
{
    switch (style) {
    case TextStyle::Tentative: {
        QFont font = scaledFont(1);
        font.setItalic(true);
        return font;
    }
    case TextStyle::Strong:
        return scaledFont(1, QFont::DemiBold);
    case TextStyle::Caption: {
        QFont font = scaledFont(0.9, QFont::DemiBold);
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::PercentageSpacing, 104);
        return font;
    }
    case TextStyle::Heading:
        return scaledFont(1.25, QFont::DemiBold);
    case TextStyle::Title:
        return scaledFont(1.9, QFont::DemiBold);
    case TextStyle::Code:
        return monospaceFont();
    default:
        return scaledFont(1);
    }
}

template <class Layout>
Layout* filled(std::initializer_list<QWidget*> widgets, int margin, int gap)
{
    auto* layout = new Layout;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(gap);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

void styleRows(QAbstractItemView* view, QHeaderView* header, const QString& accessibleName)
{
    view->setAccessibleName(accessibleName);
    view->setFrameShape(QFrame::NoFrame);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setTabKeyNavigation(false);
    view->setIconSize({spacing::icon, spacing::icon});
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontFor(style));
    if (style == TextStyle::Muted || style == TextStyle::Tentative || style == TextStyle::Caption)
        label->setProperty("tone", "muted");
    return label;
}

QLabel* makeParagraph(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path has nowhere to break, and must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, std::function<void()> clicked)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(QString(text).remove('&'));
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(clicked));
    return button;
}

QPushButton* makeButtonFor(QAction* action, const QString& text)
{
    QPushButton* button = makeButton(text, [action] { action->trigger(); });
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    button->setToolTip(keys.isEmpty() ? action->toolTip() : action->toolTip() + " (" + keys + ')');
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QPushButton* makePrimary(QPushButton* button)
{
    button->setProperty("primary", true);
    return button;
}

QToolButton* makeToolButton(const QString& icon, const QString& name, std::function<void()> clicked)
{
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setAccessibleName(name);
    button->setToolTip(name);
    QObject::connect(button, &QToolButton::clicked, button, std::move(clicked));
    return button;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int margin, int gap)
{
    return filled<QHBoxLayout>(widgets, margin, gap);
}

QVBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets, int margin, int gap)
{
    return filled<QVBoxLayout>(widgets, margin, gap);
}

QWidget* widgetOf(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void styleAsTable(QTreeView* view, const QString& accessibleName)
{
    styleRows(view, view->header(), accessibleName);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
}

void styleAsTable(QTableView* view, const QString& accessibleName)
{
    styleRows(view, view->horizontalHeader(), accessibleName);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setCornerButtonEnabled(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 10);
}

IconLabel::IconLabel(QIcon icon, int size) : m_icon(std::move(icon))
{
    setFixedSize(size, size);
}

void IconLabel::setIcon(QIcon icon)
{
    m_icon = std::move(icon);
    update();
}

void IconLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace assay::ui
