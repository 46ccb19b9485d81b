#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

#include <QPainter>

namespace assay::ui {

Banner::Banner(QWidget* parent) : QFrame(parent), m_icon(new IconLabel), m_text(makeParagraph({}))
{
    QHBoxLayout* row = makeRow({m_icon, m_text});
    row->setContentsMargins(spacing::wide, spacing::normal, spacing::normal, spacing::normal);
    row->setStretchFactor(m_text, 1);
    setLayout(row);
    hide();
}

void Banner::say(const Look& look, const QString& plainText)
{
    m_colour = look.colour;
    m_icon->setIcon(look.icon());
    m_text->setText(plainText);
    setAccessibleName(look.label);
    setAccessibleDescription(plainText);
    show();
    update();
}

QString Banner::text() const
{
    return m_text->text();
}

QPushButton* Banner::addButton(const QString& text, std::function<void()> clicked)
{
    QPushButton* button = makeButton(text, std::move(clicked));
    layout()->addWidget(button);
    return button;
}

void Banner::paintEvent(QPaintEvent*)
{
    constexpr int stripe = 3;
    QPainter painter(this);
    painter.fillRect(rect(), wash(m_colour));
    painter.fillRect(0, height() - 1, width(), 1, colour(Colour::Border));
    painter.fillRect(0, 0, stripe, height(), colour(m_colour));
}

} // namespace assay::ui
