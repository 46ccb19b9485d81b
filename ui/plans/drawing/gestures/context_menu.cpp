#include "ui/plans/drawing/gestures/context_menu.h"

#include "engine/edit/arrange.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/plans/drawing/violation_text.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace assay::ui {
namespace {

// A menu reads `&` as the mark of a shortcut.
QString entryText(QString text)
{
    return text.replace('&', "&&");
}

} // namespace

ContextMenu::ContextMenu(Canvas& canvas) : QObject(&canvas), m_canvas(canvas)
{
    canvas.installEventFilter(this);
}

bool ContextMenu::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::ContextMenu || !m_canvas.document() || !m_canvas.picture())
        return false;
    const auto& request = *static_cast<QContextMenuEvent*>(event);
    const bool byKey = request.reason() == QContextMenuEvent::Keyboard;
    const Spot* spot = byKey ? m_canvas.currentSpot() : m_canvas.spotAt(request.pos());
    const Place place = spot ? spot->place : Place{};
    m_canvas.setGesture({});
    if (!m_canvas.emphasis().selected.contains(place))
        m_canvas.document()->select(place == Place{} ? std::vector<Place>() : std::vector{place});
    openAt(byKey && spot ? *m_canvas.pointOf(place) : request.pos(), place);
    return true;
}

void ContextMenu::openAt(const QPoint& point, const Place& place)
{
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setAccessibleName(tr("Drawing menu"));
    menu->setToolTipsVisible(true);
    addFixes(*menu, place);
    menu->addSeparator();
    addConnections(*menu, place);
    addStepEntries(*menu, place, point);
    menu->addSeparator();
    menu->addActions(m_sharedActions);
    menu->popup(m_canvas.mapToGlobal(point));
}

// A step offers the fixes of its ports too.
void ContextMenu::addFixes(QMenu& menu, const Place& place)
{
    std::set<QString> offered;
    for (const auto& [bearer, violations] : m_canvas.emphasis().marks) {
        if (bearer != place && Place{bearer.kind, bearer.id} != place)
            continue;
        for (const Violation& violation : violations) {
            const QString advice = labelOf(violation.fix.advice);
            if (advice.isEmpty() || !offered.insert(advice).second)
                continue;
            QAction* entry =
                menu.addAction(themedIcon("fix"), entryText(advice), m_canvas.document(),
                               [this, fix = violation.fix] { m_canvas.document()->applyFix(fix); });
            entry->setToolTip(plainTooltip(violationText(violation)));
            entry->setEnabled(!violation.fix.edits.empty());
        }
    }
}

void ContextMenu::addConnections(QMenu& menu, const Place& place)
{
    const auto connection =
        Connection::startingAt(m_canvas.document()->plan(), place, *m_canvas.picture());
    if (!connection)
        return;
    QMenu* targets = menu.addMenu(tr("Connect to"));
    targets->setEnabled(!connection->targets.empty());
    for (const Place& target : connection->targets) {
        const QString name =
            target.parameter.empty()
                ? labelOf(target.id)
                : tr("%1 of %2").arg(labelOf(target.parameter), labelOf(target.id));
        targets->addAction(entryText(name), m_canvas.document(), [this, place, target] {
            Connection{.from = place, .aim = target}.complete(*m_canvas.document());
        });
    }
}

void ContextMenu::addStepEntries(QMenu& menu, const Place& place, const QPoint& point)
{
    const Plan& plan = m_canvas.document()->plan();
    Position at = positionFor(plan, place);
    if (const Gap* gap = m_canvas.picture()->gapNear(m_canvas.camera().toPicture(point));
        gap && place == Place{})
        at = gap->position;
    menu.addAction(themedIcon("add"), tr("Add a call here…"), this,
                   [this, at] { Q_EMIT m_canvas.addCallRequested(at); });

    if (const Spot* spot = m_canvas.picture()->spotOf(place); spot && !spot->foldHandle.isEmpty())
        menu.addAction(spot->folded ? tr("Unfold") : tr("Fold"), this,
                       [this, place] { Q_EMIT m_canvas.foldToggled(place.id); });
    const Step* step = place.kind == PlaceKind::Step ? plan.step(place.id) : nullptr;
    if (step && step->call()) {
        menu.addAction(themedIcon("function"), tr("Open declaration"), this,
                       [this, function = toQString(step->call()->function)] {
                           Q_EMIT declarationRequested(function);
                       });
    }
}

} // namespace assay::ui
