#include "ui/widgets/empty_state.h"

#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

namespace assay::ui {

EmptyState::EmptyState(const QString& icon, const QString& title, const QString& advice,
                       QWidget* parent)
    : QWidget(parent),
      m_title(makeParagraph({}, icon.isEmpty() ? TextStyle::Strong : TextStyle::Heading)),
      m_advice(makeParagraph({}, TextStyle::Muted)),
      m_buttons(makeRow({nullptr, nullptr}))
{
    constexpr int iconSize = 44;
    constexpr int widestText = 460;
    setAttribute(Qt::WA_StyledBackground);
    setProperty("surface", true);
    m_title->setAlignment(Qt::AlignCenter);
    m_advice->setAlignment(Qt::AlignCenter);

    QVBoxLayout* column = makeColumn({nullptr, m_title, m_advice});
    if (!icon.isEmpty())
        column->insertWidget(1, new IconLabel(themedIcon(icon, Colour::Line), iconSize), 0,
                             Qt::AlignCenter);
    m_buttons->setContentsMargins(0, spacing::tight, 0, 0);
    column->addLayout(m_buttons);
    column->addStretch(1);
    QWidget* centre = widgetOf(column);
    centre->setMaximumWidth(widestText);
    setLayout(makeRow({centre}, spacing::normal));
    setText(title, advice);
}

void EmptyState::setText(const QString& title, const QString& advice)
{
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
    m_advice->setText(advice);
    setAccessibleName(title);
    setAccessibleDescription(advice);
}

QPushButton* EmptyState::addButton(const QString& text, std::function<void()> clicked)
{
    QPushButton* button = makeButton(text, std::move(clicked));
    if (!findChild<QPushButton*>())
        makePrimary(button);
    m_buttons->insertWidget(m_buttons->count() - 1, button);
    return button;
}

} // namespace assay::ui
