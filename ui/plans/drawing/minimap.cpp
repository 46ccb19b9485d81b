#include "ui/plans/drawing/minimap.h"

#include "ui/plans/drawing/canvas.h"
#include "ui/plans/drawing/pictures/strokes.h"

#include <QMouseEvent>
#include <QPainter>

namespace assay::ui {
namespace {

constexpr int mapWidth = 46;
constexpr int leastHeight = 36;
constexpr int border = 4;
constexpr double leastWindow = 6;

} // namespace

Minimap::Minimap(Canvas& canvas) : QWidget(&canvas), m_canvas(canvas)
{
    setAccessibleName(tr("Minimap"));
    setCursor(Qt::PointingHandCursor);
    hide();
    connect(&canvas, &Canvas::pictureChanged, this, &Minimap::redraw);
    connect(&canvas, &Canvas::stateChanged, this, &Minimap::follow);
}

void Minimap::redraw()
{
    m_blocks = {};
    update();
}

// A long plan is squeezed to the canvas's height, like the map beside a text editor.
void Minimap::follow()
{
    const Picture* picture = m_canvas.picture();
    setVisible(picture && !m_canvas.camera().showsAll());
    if (isHidden())
        return;
    const double tall = mapWidth * picture->bounds().height() / picture->bounds().width();
    const int most = std::max(m_canvas.height() - 2 * spacing::normal, leastHeight);
    const QSize wanted(mapWidth, static_cast<int>(std::clamp<double>(tall, leastHeight, most)));
    if (wanted != size())
        redraw();
    setGeometry({{m_canvas.width() - mapWidth - spacing::normal, spacing::normal}, wanted});
}

QTransform Minimap::fromPicture() const
{
    const QRectF& bounds = m_canvas.picture()->bounds();
    QTransform transform = QTransform::fromTranslate(border, border);
    transform.scale((width() - 2 * border) / bounds.width(),
                    (height() - 2 * border) / bounds.height());
    return transform.translate(-bounds.left(), -bounds.top());
}

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    const Picture& picture = *m_canvas.picture();
    if (m_blocks.isNull() || m_blocks.devicePixelRatio() != devicePixelRatio()) {
        m_blocks = QPixmap(size() * devicePixelRatio());
        m_blocks.setDevicePixelRatio(devicePixelRatio());
        m_blocks.fill(Qt::transparent);
        QPainter blocks(&m_blocks);
        blocks.setRenderHint(QPainter::Antialiasing);
        blocks.setTransform(fromPicture());
        picture.paintBlocks(blocks, picture.bounds(), m_canvas.emphasis().marks);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF frame = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(colour(Colour::Border));
    painter.setBrush(colour(Colour::Raised));
    painter.drawRoundedRect(frame, border, border);
    painter.drawPixmap(0, 0, m_blocks);

    QRectF window = fromPicture().mapRect(m_canvas.camera().visible());
    window.setHeight(std::max(window.height(), leastWindow));
    painter.setPen(colour(Colour::Accent));
    painter.setBrush(faded(Colour::Accent, 0.1));
    painter.drawRoundedRect(window & frame, 2, 2);
}

void Minimap::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton) || !m_canvas.picture())
        return;
    QPointF point = fromPicture().inverted().map(event->position());
    const QRectF visible = m_canvas.camera().visible();
    if (visible.width() >= m_canvas.picture()->bounds().width())
        point.setX(visible.center().x());
    m_canvas.moveCamera([&](Camera& camera) { camera.centreOn(point); });
}

void Minimap::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        redraw();
}

} // namespace assay::ui
