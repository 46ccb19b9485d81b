#include "ui/plans/drawing/canvas.h"

#include "model/match.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/minimap.h"
#include "ui/plans/drawing/violation_text.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace assay::ui {

Canvas::Canvas(const QString& name, QWidget* parent)
    : QWidget(parent), m_minimap(new Minimap(*this))
{
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    addNotices();
}

void Canvas::addNotices()
{
    m_empty = new EmptyState({}, tr("This plan has no steps yet"),
                             tr("Start with the call that should be given the fuzzer's bytes."));
    m_empty->addButton(tr("Add a call"), [this] { Q_EMIT addCallRequested({}); });
    m_failure = new EmptyState("blind", {}, {});
    m_failure->addButton(tr("Try again"), [this] { Q_EMIT retryRequested(); });
    QVBoxLayout* column = makeColumn({nullptr, m_empty, m_failure, nullptr});
    column->setSizeConstraint(QLayout::SetNoConstraint);
    setLayout(column);
    m_empty->hide();
    m_failure->hide();
}

void Canvas::setDocument(PlanDocument* document)
{
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    m_startsAfresh = true;
    setPicture(nullptr);
    if (!document)
        return;
    connect(document, &PlanDocument::opened, this, [this] { m_startsAfresh = true; });
    connect(document, &PlanDocument::planChanged, this, [this] { setGesture({}); });
    connect(document, &PlanDocument::selectionChanged, this, &Canvas::followSelection);
    connect(document, &PlanDocument::reviewed, this, &Canvas::followReview);
    followReview();
}

PlanDocument* Canvas::document() const
{
    return m_document;
}

void Canvas::setPicture(std::shared_ptr<const Picture> picture)
{
    if (picture && m_picture && !m_startsAfresh)
        keepInPlace(*picture);
    const bool wasBlank = !m_picture || m_picture->gaps().empty();
    m_picture = std::move(picture);
    m_failure->hide();
    m_empty->setVisible(m_picture && m_picture->gaps().empty());
    if (m_picture) {
        m_camera.setBounds(m_picture->bounds());
        if (std::exchange(m_startsAfresh, false) || wasBlank)
            m_camera.showStart();
        m_emphasis.marks = m_picture->standIns(m_marks);
        followSelection();
    }
    Q_EMIT pictureChanged();
    refresh();
}

void Canvas::showFailure(const QString& why)
{
    setPicture(nullptr);
    m_failure->setText(tr("The graph cannot be drawn"),
                       why + '\n' + tr("The Lifetimes tab works without it."));
    m_failure->show();
}

// The view follows the median of what it shows, so that an edit above it moves nothing in it.
void Canvas::keepInPlace(const Picture& next)
{
    const QRectF visible = m_camera.visible();
    if (visible.top() <= m_picture->bounds().top())
        return;
    std::vector<double> shifts;
    for (const Spot& spot : m_picture->spots()) {
        if (const Spot* moved = next.spotOf(spot.place); moved && spot.area.intersects(visible))
            shifts.push_back(spot.area.top() - moved->area.top());
    }
    std::ranges::sort(shifts);
    m_camera.setBounds(next.bounds());
    if (!shifts.empty())
        m_camera.panBy({0, shifts[shifts.size() / 2] * m_camera.zoom()});
}

void Canvas::followSelection()
{
    if (!m_picture || !m_document)
        return;
    m_emphasis.selected.clear();
    for (const Place& place : m_document->selection())
        m_emphasis.selected.insert(m_picture->standIn(place));
    if (const Spot* spot = currentSpot(); spot && !m_camera.visible().contains(spot->grip.center()))
        m_camera.reveal(spot->area);
    refresh();
}

void Canvas::followReview()
{
    m_marks = marksOf(m_document->review().plan, m_document->review().gates);
    if (m_picture)
        m_emphasis.marks = m_picture->standIns(m_marks);
    m_minimap->redraw();
    refresh();
}

void Canvas::refresh()
{
    const Spot* current = currentSpot();
    const QString hint = hintFor(m_gesture);
    const QString said = !hint.isEmpty() ? hint
                         : current       ? wordsAbout(*current)
                                         : tr("Arrow keys move between nodes and ports.");
    if (said != accessibleDescription())
        setAccessibleDescription(said);
    update();
    Q_EMIT stateChanged();
}

std::optional<QPoint> Canvas::pointOf(const Place& place) const
{
    const Spot* spot = m_picture ? m_picture->spotOf(place) : nullptr;
    if (!spot)
        return std::nullopt;
    return m_camera.transform().map(spot->grip.center()).toPoint();
}

const Spot* Canvas::spotAt(const QPoint& point) const
{
    return m_picture ? m_picture->spotAt(m_camera.toPicture(point)) : nullptr;
}

const Spot* Canvas::currentSpot() const
{
    if (!m_picture || !m_document)
        return nullptr;
    const Place place = m_picture->standIn(m_document->currentPlace());
    return place == Place{} ? nullptr : m_picture->spotOf(place);
}

std::vector<Violation> Canvas::violationsAt(const Place& place) const
{
    const auto found = m_emphasis.marks.find(place);
    return m_picture && found != m_emphasis.marks.end() ? found->second : std::vector<Violation>();
}

void Canvas::moveCamera(const std::function<void(Camera&)>& move)
{
    move(m_camera);
    refresh();
}

void Canvas::zoomBy(double factor)
{
    moveCamera([&](Camera& camera) { camera.zoomTo(camera.zoom() * factor, rect().center()); });
}

void Canvas::reveal(const Place& place)
{
    if (const Spot* spot = m_picture ? m_picture->spotOf(place) : nullptr)
        moveCamera([&](Camera& camera) { camera.reveal(spot->area); });
}

void Canvas::setGesture(Gesture gesture)
{
    m_gesture = std::move(gesture);
    refresh();
}

void Canvas::completeGesture()
{
    const Gesture finished = m_gesture;
    setGesture({});
    match(
        finished, [&](const Connection& connection) { connection.complete(*m_document); },
        [&](const Reordering& reordering) { reordering.complete(*m_document); },
        [](const auto&) {});
}

void Canvas::startConnection(const Place& from)
{
    auto connection = Connection::startingAt(m_document->plan(), from, *m_picture);
    if (!connection)
        return;
    connection->aimAtNeighbour(1);
    if (connection->aim)
        reveal(*connection->aim);
    setFocus();
    setGesture(std::move(*connection));
}

void Canvas::setHovered(std::optional<Place> place)
{
    if (std::exchange(m_emphasis.hovered, place) != place)
        update();
}

void Canvas::setFound(std::set<Place> places)
{
    m_emphasis.found = std::move(places);
    update();
}

QString Canvas::wordsAbout(const Spot& spot) const
{
    QStringList lines{spot.description};
    for (const Violation& violation : violationsAt(spot.place))
        lines << violationText(violation) << fixText(violation);
    lines.removeAll(QString());
    return lines.join('\n');
}

bool Canvas::event(QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        setGesture({});
    if (event->type() == QEvent::Leave)
        setHovered({});
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Spot* spot = spotAt(help->pos());
    QToolTip::showText(help->globalPos(), spot ? plainTooltip(wordsAbout(*spot)) : QString(), this);
    return true;
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(colour(Colour::Accent));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (!m_picture)
        return;
    painter.setTransform(m_camera.transform());
    m_picture->paint(painter, m_camera.visible(), m_emphasis);
    paintGesture(painter, m_camera.visible(), *m_picture, m_gesture);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    moveCamera([&](Camera& camera) { camera.setView(size()); });
}

} // namespace assay::ui
