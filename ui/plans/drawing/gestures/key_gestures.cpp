#include "ui/plans/drawing/gestures/key_gestures.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/gestures/neighbours.h"

#include <QKeyEvent>

namespace assay::ui {
namespace {

constexpr int panStep = 60;

std::optional<QPoint> directionOf(int key)
{
    switch (key) {
    case Qt::Key_Up:
        return QPoint(0, -1);
    case Qt::Key_Down:
        return QPoint(0, 1);
    case Qt::Key_Left:
        return QPoint(-1, 0);
    case Qt::Key_Right:
        return QPoint(1, 0);
    default:
        return std::nullopt;
    }
}

bool holds(const QKeyEvent& key, Qt::KeyboardModifier modifier)
{
    return key.modifiers().testFlag(modifier);
}

bool isEnter(const QKeyEvent& key)
{
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

bool isPlain(const QKeyEvent& key, Qt::Key which)
{
    return key.key() == which && !holds(key, Qt::ControlModifier) && !holds(key, Qt::AltModifier);
}

} // namespace

KeyGestures::KeyGestures(Canvas& canvas) : QObject(&canvas), m_canvas(canvas)
{
    canvas.installEventFilter(this);
}

bool KeyGestures::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const bool isKey = event->type() == QEvent::KeyPress;
    if ((!isKey && event->type() != QEvent::ShortcutOverride) || !m_canvas.picture() ||
        !m_canvas.document())
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool busy = !std::holds_alternative<std::monostate>(m_canvas.gesture());
    if (!isKey) {
        // The window's shortcuts come first, but for the keys of a gesture and of this pane's find.
        const bool ours = busy || key.matches(QKeySequence::Find);
        if (ours)
            event->accept();
        return ours;
    }
    if (busy)
        return steerGesture(key);
    return moveView(key) || moveSelection(key) || command(key);
}

// Any other key gives the gesture up.
bool KeyGestures::steerGesture(const QKeyEvent& key)
{
    const auto* underWay = std::get_if<Connection>(&m_canvas.gesture());
    const auto direction = directionOf(key.key());
    const bool tabs = key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab;
    if (underWay && (direction || tabs || key.key() == Qt::Key_C)) {
        const bool back =
            key.key() == Qt::Key_Backtab || (direction && direction->x() + direction->y() < 0);
        Connection connection = *underWay;
        connection.aimAtNeighbour(back ? -1 : 1);
        if (connection.aim)
            m_canvas.reveal(*connection.aim);
        m_canvas.setGesture(std::move(connection));
    } else if (isEnter(key)) {
        m_canvas.completeGesture();
    } else if (key.key() != Qt::Key_Shift) {
        m_canvas.setGesture({});
    }
    return true;
}

bool KeyGestures::moveView(const QKeyEvent& key)
{
    const auto scroll = [&](const QPoint& pixels) {
        m_canvas.moveCamera([&](Camera& camera) { camera.scrollBy(-pixels); });
    };
    const auto direction = directionOf(key.key());
    if (direction && holds(key, Qt::ControlModifier))
        scroll(*direction * panStep);
    else if (key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown)
        scroll({0, (key.key() == Qt::Key_PageUp ? -1 : 1) * (m_canvas.height() - panStep)});
    else if (key.key() == Qt::Key_Plus || key.key() == Qt::Key_Equal)
        m_canvas.zoomBy(Camera::zoomStep);
    else if (key.key() == Qt::Key_Minus)
        m_canvas.zoomBy(1 / Camera::zoomStep);
    else if (key.key() == Qt::Key_0)
        m_canvas.zoomBy(1 / m_canvas.camera().zoom());
    else if (isPlain(key, Qt::Key_F))
        m_canvas.moveCamera(&Camera::fit);
    else
        return false;
    return true;
}

bool KeyGestures::moveSelection(const QKeyEvent& key)
{
    const Picture& picture = *m_canvas.picture();
    const Spot* current = m_canvas.currentSpot();
    const auto direction = directionOf(key.key());
    const bool extends = holds(key, Qt::ShiftModifier);
    const Spot* next = nullptr;
    if (key.key() == Qt::Key_End)
        next = lastStep(picture);
    else if (key.key() == Qt::Key_Home || (direction && !current))
        next = firstStep(picture);
    else if (direction)
        next = neighbourOf(picture, *current, *direction, extends ? Stops::Wholes : Stops::All);
    else
        return false;
    if (next) {
        const Place place = next->place;
        std::vector<Place> places =
            extends ? m_canvas.document()->selection() : std::vector<Place>();
        if (std::erase(places, place) > 0 && current)
            std::erase(places, current->place); // turning back shrinks the selection
        places.push_back(place);
        m_canvas.document()->select(std::move(places));
        m_canvas.reveal(place);
    }
    return true;
}

bool KeyGestures::command(const QKeyEvent& key)
{
    PlanDocument& document = *m_canvas.document();
    const Spot* current = m_canvas.currentSpot();
    if (key.matches(QKeySequence::Find) || isPlain(key, Qt::Key_Slash))
        Q_EMIT m_canvas.findRequested();
    else if (key.matches(QKeySequence::SelectAll))
        selectAllSteps();
    else if (key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace)
        document.deleteSelection();
    else if (isPlain(key, Qt::Key_C))
        m_canvas.startConnection(document.currentPlace());
    else if (isPlain(key, Qt::Key_Insert) || isPlain(key, Qt::Key_A))
        Q_EMIT m_canvas.addCallRequested(document.insertionPoint());
    else if (isPlain(key, Qt::Key_Space) && current && !current->foldHandle.isEmpty())
        Q_EMIT m_canvas.foldToggled(std::string(current->place.id));
    else if (isEnter(key))
        Q_EMIT m_canvas.inspectRequested(document.currentPlace());
    else if (key.key() == Qt::Key_Escape && !document.selection().empty())
        document.select({});
    else
        return false;
    return true;
}

void KeyGestures::selectAllSteps()
{
    std::vector<Place> places;
    for (const Step& step : m_canvas.document()->plan().body)
        places.push_back({PlaceKind::Step, step.id});
    m_canvas.document()->select(std::move(places));
}

} // namespace assay::ui
