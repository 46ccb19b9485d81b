#include "ui/plans/drawing/gestures/mouse_gestures.h"

#include "model/match.h"
#include "ui/plans/document/plan_document.h"

#include <QApplication>
#include <QMouseEvent>

namespace assay::ui {
namespace {

constexpr int edge = 24; // within it, a drag scrolls the view
constexpr std::chrono::milliseconds frame{16};

void addWholesInside(std::vector<Place>& places, const Picture& picture, const QRectF& area)
{
    for (const Spot& spot : picture.spots()) {
        const bool isWhole = spot.place.parameter.empty() && spot.place != Place{};
        if (isWhole && spot.area.intersects(area) && std::ranges::count(places, spot.place) == 0)
            places.push_back(spot.place);
    }
}

double pullAt(int at, int length)
{
    return std::clamp(std::max(edge - at, 0) + std::min(length - edge - at, 0), -2 * edge,
                      2 * edge) /
           2.0;
}

} // namespace

MouseGestures::MouseGestures(Canvas& canvas) : QObject(&canvas), m_canvas(canvas)
{
    canvas.installEventFilter(this);
    m_edgeScroll.setInterval(frame);
    connect(&m_edgeScroll, &QTimer::timeout, this, &MouseGestures::scrollAtEdge);
}

bool MouseGestures::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release();
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent*>(event)->pos());
        return true;
    case QEvent::Wheel:
        wheel(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture)
            zoomAt(pinch->position(), 1 + pinch->value());
        return true;
    default:
        return false;
    }
}

void MouseGestures::press(const QMouseEvent& event)
{
    m_point = m_pressPoint = event.pos();
    m_pressInPicture = m_canvas.camera().toPicture(m_point);
    if (!m_canvas.picture() || !m_canvas.document() || event.button() == Qt::RightButton)
        return;
    if (event.button() == Qt::MiddleButton) {
        m_drag = Drag::Pan;
    } else if (std::holds_alternative<Connection>(m_canvas.gesture())) {
        m_drag = Drag::Gesture;
        aim();
    } else if (const Spot* container = foldHandleAt(m_point)) {
        Q_EMIT m_canvas.foldToggled(std::string(container->place.id));
    } else {
        const Spot* spot = m_canvas.spotAt(m_point);
        m_pressed = spot && spot->place != Place{} ? std::optional(spot->place) : std::nullopt;
        m_extends = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
        m_drag = Drag::Undecided;
        selectPressed();
    }
}

const Spot* MouseGestures::foldHandleAt(const QPoint& point) const
{
    const Spot* spot = m_canvas.spotAt(point);
    return spot && spot->foldHandle.contains(m_canvas.camera().toPicture(point)) ? spot : nullptr;
}

// On a handle, the first click has already folded or unfolded.
void MouseGestures::doubleClick(const QPoint& point)
{
    const Spot* spot = m_canvas.spotAt(point);
    if (!spot || foldHandleAt(point))
        return;
    if (spot->folded)
        Q_EMIT m_canvas.foldToggled(std::string(spot->place.id));
    else
        Q_EMIT m_canvas.inspectRequested(Place(spot->place));
}

// A press on one of several selected steps keeps them all, since a drag may follow.
void MouseGestures::selectPressed()
{
    if (!m_pressed)
        return;
    std::vector<Place> places = m_canvas.document()->selection();
    const bool wasSelected = std::erase(places, *m_pressed) > 0;
    if (!m_extends && !wasSelected)
        places.clear();
    if (!m_extends || !wasSelected)
        places.push_back(*m_pressed);
    m_canvas.document()->select(std::move(places));
}

void MouseGestures::move(const QMouseEvent& event)
{
    const QPoint previous = std::exchange(m_point, event.pos());
    const bool far =
        (m_point - m_pressPoint).manhattanLength() >= QApplication::startDragDistance();
    if (m_drag == Drag::Undecided && far)
        startDrag();
    if (m_drag == Drag::Pan)
        m_canvas.moveCamera([&](Camera& camera) { camera.panBy(m_point - previous); });
    else if (m_drag == Drag::Gesture)
        aim();
    else if (m_drag == Drag::None)
        hover();
}

void MouseGestures::hover()
{
    const Spot* spot = m_canvas.spotAt(m_point);
    m_canvas.setHovered(spot ? std::optional(spot->place) : std::nullopt);
    if (!spot || spot->place == Place{})
        m_canvas.unsetCursor();
    else if (foldHandleAt(m_point))
        m_canvas.setCursor(Qt::PointingHandCursor);
    else if (spot->place.kind == PlaceKind::Step && spot->place.parameter.empty())
        m_canvas.setCursor(Qt::OpenHandCursor);
    else
        m_canvas.setCursor(Qt::CrossCursor);
}

void MouseGestures::startDrag()
{
    const PlanDocument& document = *m_canvas.document();
    m_canvas.setHovered({});
    m_canvas.setCursor(Qt::ClosedHandCursor);
    if (!m_canvas.picture() || (!m_pressed && !m_extends)) {
        m_drag = Drag::Pan;
        return;
    }
    m_drag = Drag::Gesture;
    m_edgeScroll.start();
    if (!m_pressed)
        m_canvas.setGesture(RubberBand{});
    else if (auto connection =
                 Connection::startingAt(document.plan(), *m_pressed, *m_canvas.picture()))
        m_canvas.setGesture(std::move(*connection));
    else if (m_pressed->kind == PlaceKind::Step)
        m_canvas.setGesture(Reordering::ofSelection(document));
}

void MouseGestures::aim()
{
    if (!m_canvas.picture())
        return;
    const QPointF point = m_canvas.camera().toPicture(m_point);
    Gesture gesture = m_canvas.gesture();
    match(
        gesture, [](std::monostate) {},
        [&](Connection& connection) {
            const Spot* spot = m_canvas.spotAt(m_point);
            const bool fits = spot && connection.accepts(spot->place);
            connection.aim = fits ? std::optional(spot->place) : std::nullopt;
            connection.looseEnd = point;
        },
        [&](Reordering& reordering) { reordering.aimAt(*m_canvas.picture(), point); },
        [&](RubberBand& band) { band.area = QRectF(m_pressInPicture, point).normalized(); });
    m_canvas.setGesture(std::move(gesture));
}

void MouseGestures::release()
{
    const Drag drag = std::exchange(m_drag, Drag::None);
    m_edgeScroll.stop();
    PlanDocument* document = m_canvas.document();
    if (!document || !m_canvas.picture())
        return;
    if (drag == Drag::Undecided && !m_extends)
        document->select(m_pressed ? std::vector{*m_pressed} : std::vector<Place>());
    if (const auto* band = std::get_if<RubberBand>(&m_canvas.gesture())) {
        std::vector<Place> places = document->selection();
        addWholesInside(places, *m_canvas.picture(), band->area);
        document->select(std::move(places));
    }
    if (drag == Drag::Gesture)
        m_canvas.completeGesture();
    hover();
}

void MouseGestures::wheel(const QWheelEvent& event)
{
    m_canvas.moveCamera([&](Camera& camera) { camera.follow(event); });
}

void MouseGestures::zoomAt(const QPointF& point, double factor)
{
    m_canvas.moveCamera([&](Camera& camera) { camera.zoomTo(camera.zoom() * factor, point); });
}

void MouseGestures::scrollAtEdge()
{
    const QPointF pull(pullAt(m_point.x(), m_canvas.width()),
                       pullAt(m_point.y(), m_canvas.height()));
    if (pull.isNull() || std::holds_alternative<std::monostate>(m_canvas.gesture()))
        return;
    m_canvas.moveCamera([&](Camera& camera) { camera.scrollBy(pull); });
    aim();
}

} // namespace assay::ui
