#include "ui/plans/trial/hex_view.h"

#include "ui/theme/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace assay::ui {
namespace {

// Widths, in digits.
constexpr int addressWidth = 9;
constexpr int byteWidth = 3;
constexpr int gapWidth = 1;

constexpr int rowWidth(int bytes)
{
    return addressWidth + bytes * (byteWidth + 1) + 2 * gapWidth;
}

QString hexadecimal(std::size_t number, int digits)
{
    return QString::number(number, 16).rightJustified(digits, '0');
}

} // namespace

Colour tintOfSlice(std::size_t index)
{
    constexpr std::array tints{Colour::Input, Colour::Warning, Colour::Resource, Colour::Call};
    return tints.at(index % tints.size());
}

HexView::HexView(QWidget* parent) : QAbstractScrollArea(parent)
{
    setAccessibleName(tr("Bytes of the input"));
    setFrameShape(NoFrame);
    setFont(monospaceFont());
}

void HexView::setInput(std::shared_ptr<const std::string> bytes, std::vector<ByteRange> ranges,
                       std::vector<Colour> tints)
{
    m_bytes = std::move(bytes);
    m_ranges = std::move(ranges);
    m_tints = std::move(tints);
    fitScrollBar();
    viewport()->update();
}

void HexView::emphasise(const std::set<std::string>& slices)
{
    m_emphasised = slices;
    const auto first = std::ranges::find_if(
        m_ranges, [&](const ByteRange& range) { return slices.contains(range.slice); });
    if (first != m_ranges.end() && !hasFocus())
        verticalScrollBar()->setValue(static_cast<int>(first->offset / bytesInRow()));
    viewport()->update();
}

QSize HexView::sizeHint() const
{
    return {rowWidth(8) * digitWidth() + spacing::section, fontMetrics().height() * 4};
}

int HexView::digitWidth() const
{
    return fontMetrics().horizontalAdvance('0');
}

std::size_t HexView::bytesInRow() const
{
    return viewport()->width() >= rowWidth(16) * digitWidth() ? 16 : 8;
}

QRect HexView::cellOf(std::size_t offset) const
{
    const int height = fontMetrics().height() + 2;
    const int row = static_cast<int>(offset / bytesInRow()) - verticalScrollBar()->value();
    const int column = static_cast<int>(offset % bytesInRow());
    return {(addressWidth + column * byteWidth) * digitWidth(), spacing::tight + row * height,
            byteWidth * digitWidth(), height};
}

QRect HexView::characterOf(std::size_t offset) const
{
    const auto column = addressWidth + bytesInRow() * byteWidth + gapWidth + offset % bytesInRow();
    const QRect cell = cellOf(offset);
    return {static_cast<int>(column) * digitWidth(), cell.top(), digitWidth(), cell.height()};
}

std::pair<std::size_t, std::size_t> HexView::offsetsInView() const
{
    const auto top = static_cast<std::size_t>(verticalScrollBar()->value());
    const auto rows = static_cast<std::size_t>(verticalScrollBar()->pageStep()) + 1;
    return {top * bytesInRow(), std::min(m_bytes->size(), (top + rows) * bytesInRow())};
}

std::optional<std::size_t> HexView::offsetAt(const QPoint& point) const
{
    for (auto [offset, end] = offsetsInView(); offset < end; ++offset) {
        if (cellOf(offset).contains(point) || characterOf(offset).contains(point))
            return offset;
    }
    return std::nullopt;
}

const ByteRange* HexView::rangeAt(std::size_t offset) const
{
    const auto found = std::ranges::find_if(m_ranges, [offset](const ByteRange& range) {
        return offset >= range.offset && offset < range.offset + range.length;
    });
    return found == m_ranges.end() ? nullptr : &*found;
}

void HexView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colour(Colour::Surface));
    for (auto [offset, end] = offsetsInView(); offset < end; ++offset) {
        if (offset % bytesInRow() == 0) {
            QRect address = cellOf(offset);
            address.setCoords(0, address.top(), address.left() - digitWidth(), address.bottom());
            painter.setPen(colour(Colour::Muted));
            painter.drawText(address, Qt::AlignRight | Qt::AlignVCenter, hexadecimal(offset, 7));
        }
        paintByte(painter, offset);
    }
}

void HexView::paintByte(QPainter& painter, std::size_t offset) const
{
    const QRect cell = cellOf(offset);
    const ByteRange* range = rangeAt(offset);
    if (range) {
        const auto index = static_cast<std::size_t>(range - m_ranges.data());
        const Colour tint = index < m_tints.size() ? m_tints[index] : tintOfSlice(index);
        painter.fillRect(cell, wash(tint));
        painter.fillRect(characterOf(offset), wash(tint));
        if (offset == range->offset)
            painter.fillRect(cell.left(), cell.top(), 2, cell.height(), colour(tint));
        if (m_emphasised.contains(range->slice))
            painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, colour(tint));
    }
    const auto byte = static_cast<unsigned char>((*m_bytes)[offset]);
    const bool printable = byte >= ' ' && byte <= '~';
    painter.setPen(colour(range ? Colour::Text : Colour::Muted));
    painter.drawText(cell, Qt::AlignCenter, hexadecimal(byte, 2));
    painter.drawText(characterOf(offset), Qt::AlignCenter, printable ? QChar(byte) : u'·');
}

void HexView::resizeEvent(QResizeEvent*)
{
    fitScrollBar();
}

void HexView::fitScrollBar()
{
    const int inView = std::max(1, (viewport()->height() - spacing::tight) / cellOf(0).height());
    const auto rows = static_cast<int>((m_bytes->size() + bytesInRow() - 1) / bytesInRow());
    verticalScrollBar()->setPageStep(inView);
    verticalScrollBar()->setRange(0, std::max(0, rows - inView));
}

void HexView::mousePressEvent(QMouseEvent* event)
{
    const auto offset = offsetAt(event->pos());
    if (const ByteRange* range = offset ? rangeAt(*offset) : nullptr)
        Q_EMIT slicePicked(std::string(range->slice));
}

bool HexView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const auto offset = offsetAt(help->pos())) {
        const ByteRange* range = rangeAt(*offset);
        const QString owner = range ? toQString(range->slice) : m_unmarkedName;
        QToolTip::showText(help->globalPos(),
                           plainTooltip(tr("Byte %1: %2").arg(*offset).arg(owner)), this);
    }
    return true;
}

} // namespace assay::ui
