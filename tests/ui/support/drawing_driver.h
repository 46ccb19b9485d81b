// The drawing pane by itself on a real document, and the moves that a user makes on its canvas.
#pragma once

#include "app/wiring/wiring.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/canvas.h"
#include "ui/plans/drawing/plan_drawing.h"

class QMenu;

namespace assay::test {

inline Place stepAt(std::string step, std::string parameter = {})
{
    return {PlaceKind::Step, std::move(step), std::move(parameter)};
}

// A move on a place that is not drawn throws, which fails the test.
class DrawingDriver {
public:
    // Shown at 560 by 480, active, and up to date.
    explicit DrawingDriver(Plan plan, ui::DrawingKind kind = ui::DrawingKind::Graph,
                           Backends backends = wireBackends());

    ui::PlanDocument& document() { return m_document; }
    ui::PlanDrawing& drawing() { return m_drawing; }
    ui::Canvas& canvas() { return m_drawing.shownCanvas(); }

    void settle();
    QPoint pointOf(const Place& place);
    QPoint pointOf(const Position& gap);

    void click(const Place& place, Qt::KeyboardModifiers modifiers = {});
    void drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers = {});
    void drop(); // ends the drag
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    QMenu& openMenu(const Place& place);

private:
    ui::PlanDocument m_document;
    ui::PlanDrawing m_drawing;
    QPoint m_mouse;
};

} // namespace assay::test
