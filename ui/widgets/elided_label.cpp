#include "ui/widgets/elided_label.h"

#include "ui/theme/wording.h"

#include <QPainter>

namespace assay::ui {

ElidedLabel::ElidedLabel(Colour ink) : m_ink(ink)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setLine(const QString& text)
{
    setText(text.simplified());
    setToolTip(plainTooltip(text));
}

void ElidedLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(colour(m_ink));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

} // namespace assay::ui
