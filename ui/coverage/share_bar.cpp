#include "ui/coverage/share_bar.h"

#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QLocale>
#include <QPainter>

namespace assay::ui {
namespace {

constexpr int barHeight = 6;

} // namespace

QString percentText(double fraction)
{
    constexpr double roundingError = 1e-9;
    return ShareTile::tr("%1%").arg(static_cast<int>(fraction * 100 + roundingError));
}

QString shareText(const Share& share)
{
    const QLocale locale;
    return ShareTile::tr("%1 of %2")
        .arg(locale.toString(share.covered), locale.toString(share.total));
}

void paintShareBar(QPainter& painter, const QRect& area, double fraction)
{
    constexpr double radius = barHeight / 2.0;
    QRectF bar(area.left(), area.top() + (area.height() - barHeight) / 2.0, area.width(),
               barHeight);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Colour::Border));
    painter.drawRoundedRect(bar, radius, radius);
    bar.setWidth(bar.width() * std::clamp(fraction, 0.0, 1.0));
    painter.setBrush(colour(Colour::Accent));
    painter.drawRoundedRect(bar, radius, radius);
    painter.restore();
}

ShareTile::ShareTile(const QString& caption, const QString& meaning)
    : m_caption(makeLabel({}, TextStyle::Caption)),
      m_percent(makeLabel({}, TextStyle::Heading)),
      m_count(makeLabel({}, TextStyle::Muted))
{
    setCaption(caption);
    setToolTip(plainTooltip(meaning));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QVBoxLayout* column = makeColumn({m_caption}, 0, spacing::tight);
    column->addLayout(makeRow({m_percent, m_count, nullptr}));
    column->addSpacing(barHeight + spacing::tight);
    setLayout(column);
}

void ShareTile::setCaption(const QString& caption)
{
    setAccessibleName(caption);
    m_caption->setText(caption);
}

void ShareTile::setShare(const std::optional<Share>& share)
{
    m_fraction = share ? share->fraction() : std::nullopt;
    m_percent->setText(m_fraction ? percentText(*m_fraction) : unmeasuredDash());
    m_count->setText(share ? shareText(*share) : tr("not measured"));
    setAccessibleDescription(m_count->text());
    update();
}

void ShareTile::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (m_fraction)
        paintShareBar(painter, {0, height() - barHeight, width(), barHeight}, *m_fraction);
}

} // namespace assay::ui
