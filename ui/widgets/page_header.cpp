#include "ui/widgets/page_header.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

namespace assay::ui {

PageHeader::PageHeader() : m_title(new ElidedLabel(Colour::Text)), m_detail(new ElidedLabel)
{
    setAttribute(Qt::WA_StyledBackground);
    setProperty("surface", true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_title->setFont(scaledFont(1.4, QFont::DemiBold));
    QHBoxLayout* row = makeRow({});
    row->setContentsMargins(spacing::wide, spacing::normal + spacing::tight, spacing::wide,
                            spacing::normal);
    row->addLayout(makeColumn({m_title, m_detail}, 0, spacing::tight), 1);
    setLayout(row);
}

void PageHeader::setText(const QString& title, const QString& detail)
{
    m_title->setLine(title);
    m_detail->setLine(detail);
}

void PageHeader::addButton(QWidget* button)
{
    layout()->addWidget(button);
}

} // namespace assay::ui
