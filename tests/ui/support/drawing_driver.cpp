#include "tests/ui/support/drawing_driver.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QTest>

namespace assay::test {

DrawingDriver::DrawingDriver(Plan plan, ui::DrawingKind kind, Backends backends)
    : m_document(std::move(plan), std::move(backends))
{
    m_drawing.resize(560, 480);
    m_drawing.showDrawing(kind);
    m_drawing.setDocument(&m_document);
    m_drawing.show();
    if (!QTest::qWaitForWindowActive(&m_drawing))
        throw std::runtime_error("the drawing's window never became active");
    m_drawing.setFocus();
    settle();
}

void DrawingDriver::settle()
{
    constexpr int longestWait = 60'000;
    if (!QTest::qWaitFor([&] { return m_drawing.isUpToDate(); }, longestWait))
        throw std::runtime_error("the drawing never caught up with its plan");
}

QPoint DrawingDriver::pointOf(const Place& place)
{
    return canvas().pointOf(place).value();
}

QPoint DrawingDriver::pointOf(const Position& gap)
{
    const std::vector<ui::Gap>& gaps = canvas().picture()->gaps();
    const auto found = std::ranges::find(gaps, gap, &ui::Gap::position);
    const QLineF line = gaps.at(static_cast<std::size_t>(found - gaps.begin())).line;
    return canvas().camera().transform().map(line.center()).toPoint();
}

void DrawingDriver::click(const Place& place, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, pointOf(place));
}

void DrawingDriver::drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&canvas(), Qt::LeftButton, modifiers, from);
    QTest::mouseMove(&canvas(), (from + to) / 2);
    QTest::mouseMove(&canvas(), m_mouse = to);
}

void DrawingDriver::drop()
{
    QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, m_mouse);
    settle();
}

void DrawingDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(m_drawing.focusWidget(), key, modifiers);
    settle();
}

QMenu& DrawingDriver::openMenu(const Place& place)
{
    const QPoint point = pointOf(place);
    QContextMenuEvent request(QContextMenuEvent::Mouse, point, canvas().mapToGlobal(point));
    QCoreApplication::sendEvent(&canvas(), &request);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (!menu)
        throw std::runtime_error("no menu opened");
    return *menu;
}

} // namespace assay::test
