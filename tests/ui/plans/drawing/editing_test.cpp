#include "tests/support/plans_to_draw.h"
#include "tests/ui/support/drawing_driver.h"

#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>

using namespace assay;
using namespace assay::ui;
using test::DrawingDriver;
using test::stepAt;

namespace {

using Places = std::vector<Place>;

const Place slice{PlaceKind::Slice, "text"};
const Place doc{PlaceKind::Resource, "doc"};
const Place printed{PlaceKind::Resource, "printed"};

QString orderOf(const Sequence& steps)
{
    QStringList ids;
    for (const Step& step : steps)
        ids << QString::fromStdString(step.id);
    return ids.join(' ');
}

const Sequence& inside(const Plan& plan, const std::string& step, std::size_t child = 0)
{
    return *childrenOf(*plan.step(step)).at(child);
}

Value argumentAt(const Plan& plan, const Place& port)
{
    return plan.step(port.id)->call()->argument(port.parameter)->value;
}

Plan withNullItem()
{
    Plan plan = test::printingPlan();
    plan.body[1].call()->arguments[0].value = value::Null{};
    return plan;
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClickSelectsAndBothDrawingsShareTheSelection()
    {
        DrawingDriver user(test::printingPlan());
        user.click(stepAt("print"));
        user.click(doc, Qt::ControlModifier);
        QCOMPARE(user.document().selection(), (Places{stepAt("print"), doc}));
        user.drawing().showDrawing(DrawingKind::Lifetimes);
        QCOMPARE(user.canvas().emphasis().selected, (std::set{stepAt("print"), doc}));
        user.click(printed);
        QCOMPARE(user.document().selection(), Places{printed});
    }

    void aRubberBandSelectsWhatItTouchesAndDeleteRemovesIt()
    {
        DrawingDriver user(test::printingPlan());
        const QPoint beside(user.pointOf(slice).x(), user.pointOf(stepAt("print")).y());
        user.drag(beside, user.pointOf(stepAt("free_text")), Qt::ShiftModifier);
        user.drop();
        QCOMPARE(user.document().selection(), (Places{stepAt("print"), stepAt("free_text")}));
        user.press(Qt::Key_Delete);
        QCOMPARE(orderOf(user.document().plan().body), "parse delete");
        QVERIFY(!user.canvas().pointOf(stepAt("print")));
    }

    void draggingReordersStepsIntoAndOutOfLoopsAndArms()
    {
        for (const DrawingKind kind : {DrawingKind::Graph, DrawingKind::Lifetimes}) {
            DrawingDriver user(test::tokenLoopPlan(), kind);
            const auto move = [&](const std::string& step, const Position& to) {
                user.drawing().zoomToFit();
                user.drag(user.pointOf(stepAt(step)), user.pointOf(to));
                user.drop();
                return user.document().plan();
            };
            QCOMPARE(orderOf(inside(move("feed", {Anchor::Before, "next"}), "tokens")),
                     "feed next failed drop finished");
            QCOMPARE(
                orderOf(inside(move("drop", {Anchor::EndOfSecondChild, "failed"}), "failed", 1)),
                "drop");
            QCOMPARE(orderOf(move("next", {}).body), "open tokens close next");
        }
    }

    void severalSelectedStepsAreDraggedTogetherInOneUndo()
    {
        DrawingDriver user(test::printingPlan());
        user.click(stepAt("free_text"));
        user.click(stepAt("print"), Qt::ShiftModifier);
        user.drag(user.pointOf(stepAt("print")), user.pointOf(Position{}));
        user.drop();
        QCOMPARE(orderOf(user.document().plan().body), "parse delete print free_text");
        user.document().undoStack().undo();
        QCOMPARE(user.document().plan(), test::printingPlan());
    }

    void aLoopCannotBeDroppedIntoItselfAndEscapeGivesADragUp()
    {
        DrawingDriver user(test::tokenLoopPlan(), DrawingKind::Lifetimes);
        user.drag(user.pointOf(stepAt("tokens")), user.pointOf({Anchor::Before, "drop"}));
        QVERIFY(!std::get<Reordering>(user.canvas().gesture()).gap);
        user.drop();
        user.drag(user.pointOf(stepAt("open")), user.pointOf(Position{}));
        QVERIFY(std::get<Reordering>(user.canvas().gesture()).gap);
        user.press(Qt::Key_Escape);
        user.drop();
        QCOMPARE(user.document().undoStack().count(), 0);
    }

    void aPortConnectsOnlyToTargetsOfItsType()
    {
        DrawingDriver user(withNullItem());
        const Place port = stepAt("print", "item");
        user.drag(user.pointOf(port), user.pointOf(slice));
        QCOMPARE(std::get<Connection>(user.canvas().gesture()).targets, Places{doc});
        user.drop();
        QCOMPARE(user.document().plan(), withNullItem());

        user.drag(user.pointOf(port), user.pointOf(doc));
        user.drop();
        QCOMPARE(argumentAt(user.document().plan(), port), Value(value::Resource{"doc"}));
    }

    void aResourceCanBeDraggedOntoAPort()
    {
        DrawingDriver user(withNullItem());
        const Place port = stepAt("print", "item");
        user.drag(user.pointOf(doc), user.pointOf(port));
        user.drop();
        QCOMPARE(argumentAt(user.document().plan(), port), Value(value::Resource{"doc"}));
    }

    void arrowsWalkNodesPortsAndWires()
    {
        DrawingDriver user(test::printingPlan());
        const std::pair<Qt::Key, Place> walk[]{{Qt::Key_Down, stepAt("parse")},
                                               {Qt::Key_Down, stepAt("parse", "source")},
                                               {Qt::Key_Left, slice},
                                               {Qt::Key_Right, stepAt("parse", "source")},
                                               {Qt::Key_End, stepAt("delete")},
                                               {Qt::Key_Down, stepAt("delete", "item")},
                                               {Qt::Key_Right, doc},
                                               {Qt::Key_Down, printed}};
        for (const auto& [key, place] : walk) {
            user.press(key);
            QCOMPARE(user.document().selection(), Places{place});
        }
        QCOMPARE(user.canvas().accessibleDescription(), "Resource printed, char *");
    }

    void theKeyboardCyclesThroughTargetsAndConnects()
    {
        Plan plan = test::printingPlan();
        plan.slices.push_back({"other", SliceKind::CString, false, 0, 16});
        DrawingDriver user(plan);
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Down, Qt::Key_C})
            user.press(key);
        const auto aim = [&] { return std::get<Connection>(user.canvas().gesture()).aim.value(); };
        QCOMPARE(aim(), printed);
        user.press(Qt::Key_Tab);
        QCOMPARE(aim(), slice);
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QCOMPARE(argumentAt(user.document().plan(), stepAt("parse", "source")),
                 Value(value::Input{"other"}));
    }

    void aViolationIsDrawnOnItsPortAndItsMenuFixesIt()
    {
        Plan plan = test::printingPlan();
        plan.slices[0].kind = SliceKind::Bytes;
        DrawingDriver user(plan);
        const Place port = stepAt("parse", "source");
        QCOMPARE(user.canvas().violationsAt(port).at(0).code, "S2.CSTRING");

        QMenu& menu = user.openMenu(port);
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(menu.actions()[0]).center());
        user.settle();
        QCOMPARE(user.document().plan().slices[0].kind.word(), "cstring");
        QVERIFY(user.canvas().violationsAt(port).empty());
    }

    void anEmptyPlanOffersToAddACall()
    {
        DrawingDriver user(Plan{});
        const QSignalSpy asked(&user.drawing(), &PlanDrawing::addCallRequested);
        const auto buttons = user.canvas().findChildren<QPushButton*>();
        const auto shown = std::ranges::find_if(buttons, &QWidget::isVisible);
        QVERIFY(shown != buttons.end());
        QTest::mouseClick(*shown, Qt::LeftButton);
        QCOMPARE(asked.count(), 1);
    }

    void optionalStepsStartFoldedAndOpenByClickKeyOrSelection()
    {
        for (const DrawingKind kind : {DrawingKind::Graph, DrawingKind::Lifetimes}) {
            DrawingDriver user(test::widePlan(3), kind);
            const auto isDrawn = [&](const char* step) {
                user.settle();
                return user.canvas().pointOf(stepAt(step)).has_value();
            };
            QVERIFY(isDrawn("maybe_0") && !isDrawn("print_0"));

            const QRectF handle = user.canvas().picture()->spotOf(stepAt("maybe_0"))->foldHandle;
            QTest::mouseClick(&user.canvas(), Qt::LeftButton, {},
                              user.canvas().camera().transform().map(handle.center()).toPoint());
            QVERIFY(isDrawn("print_0") && !isDrawn("count_0"));
            user.press(Qt::Key_Space);
            QVERIFY(!isDrawn("print_0"));

            user.document().select({stepAt("count_2")});
            QVERIFY(isDrawn("count_2") && !isDrawn("print_1"));
            user.drawing().unfoldAll();
            QVERIFY(isDrawn("count_1"));
            QVERIFY(user.document().undoStack().isClean());
        }
    }

    void aViolationInsideAFoldIsMarkedOnIt()
    {
        Plan plan = test::widePlan(2);
        std::get<Choice>(plan.body[2].action).then.pop_back();
        DrawingDriver user(plan);
        QVERIFY(user.canvas().violationsAt(stepAt("maybe_0")).empty());
        QCOMPARE(user.canvas().violationsAt(stepAt("maybe_1")).at(0).code, "S1.LEAK");
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
