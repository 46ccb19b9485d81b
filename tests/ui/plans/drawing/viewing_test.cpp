#include "backends/graphviz/dot_layout.h"
#include "model/message/error.h"
#include "tests/support/arbitrary_plan.h"
#include "tests/support/plans_to_draw.h"
#include "tests/ui/support/drawing_driver.h"
#include "ui/plans/drawing/minimap.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"

#include <QSvgRenderer>
#include <QTest>
#include <QToolTip>

#include <atomic>

using namespace assay;
using namespace assay::ui;
using test::DrawingDriver;
using test::stepAt;

namespace {

struct CountedLayout : DotLayout {
    mutable std::atomic<int> runs = 0;

    std::vector<Point> place(const LayoutRequest& request,
                             const std::stop_token& stop) const override
    {
        ++runs;
        return DotLayout::place(request, stop);
    }
};

Backends backendsWith(std::shared_ptr<GraphLayout> layout)
{
    Backends backends = wireBackends();
    backends.graphLayout = std::move(layout);
    return backends;
}

bool isInView(DrawingDriver& user, const Place& place)
{
    return user.canvas().rect().contains(user.pointOf(place));
}

} // namespace

class ViewingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSmallPlanIsShownWholeAndLegibly()
    {
        DrawingDriver user(test::printingPlan());
        QVERIFY(user.canvas().camera().showsAll());
        QVERIFY(user.canvas().camera().zoom() > 0.9);
        QVERIFY(user.canvas().findChild<Minimap*>()->isHidden());
    }

    void theWheelZoomsAboutThePointerAndTheBackgroundPans()
    {
        DrawingDriver user(test::printingPlan());
        const QPoint before = user.pointOf(stepAt("print"));
        QWheelEvent wheel(before, {}, {}, {0, 240}, {}, Qt::ControlModifier, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&user.canvas(), &wheel);
        QVERIFY(user.canvas().camera().zoom() > 1.2);
        const QPoint zoomed = user.pointOf(stepAt("print"));
        QVERIFY((zoomed - before).manhattanLength() <= 2);

        user.drag({5, 250}, {45, 310});
        user.drop();
        QCOMPARE(user.pointOf(stepAt("print")), zoomed + QPoint(40, 60));
    }

    void theMinimapFindAndFitLeadThroughALongPlan()
    {
        DrawingDriver user(test::longPlan(50));
        QVERIFY(!isInView(user, stepAt("delete")));
        auto* minimap = user.canvas().findChild<Minimap*>();
        QTest::mouseClick(minimap, Qt::LeftButton, {}, {20, minimap->height() - 8});
        QVERIFY(isInView(user, stepAt("delete")));

        user.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(user.drawing().focusWidget(), "TREE_FREE");
        user.press(Qt::Key_Return);
        QCOMPARE(user.canvas().emphasis().found.size(), 12U);
        QCOMPARE(user.document().currentPlace(), stepAt("free_text_2"));
        QVERIFY(isInView(user, stepAt("free_text_2")));

        user.press(Qt::Key_Escape);
        user.press(Qt::Key_F);
        QVERIFY(user.canvas().camera().showsAll());
    }

    void anEditAboveTheViewMovesNothingInIt()
    {
        DrawingDriver user(test::longPlan(50));
        user.press(Qt::Key_End);
        const QPoint before = user.pointOf(stepAt("count_12"));
        user.document().change("Remove", std::vector<Edit>{edit::Remove{stepAt("count_1")}});
        user.settle();
        QVERIFY((user.pointOf(stepAt("count_12")) - before).manhattanLength() <= 1);
    }

    void anEditThatKeepsTheStructureRunsNoLayout()
    {
        const auto layout = std::make_shared<CountedLayout>();
        DrawingDriver user(test::printingPlan(), DrawingKind::Graph, backendsWith(layout));
        Plan plan = test::printingPlan();
        plan.body[1].call()->arguments[1].value = value::Number{"8"};
        user.document().change("Set", plan);
        QVERIFY(user.canvas().picture()->spotOf(stepAt("print", "indent"))->words.endsWith('8'));
        user.settle();
        QCOMPARE(layout->runs.load(), 1);
    }

    void aViolationShowsItsMessageOnHover()
    {
        DrawingDriver user(test::leakedTextPlan());
        const Place printed{PlaceKind::Resource, "printed"};
        QHelpEvent hover(QEvent::ToolTip, user.pointOf(printed), {});
        QCoreApplication::sendEvent(&user.canvas(), &hover);
        QVERIFY(QToolTip::text().contains("S1.LEAK"));
    }

    void withoutTheHelperTheGraphSaysSoAndTheLanesWork()
    {
        const ScratchFolder folder;
        DrawingDriver user(test::printingPlan(), DrawingKind::Graph,
                           backendsWith(std::make_shared<DotLayout>(folder / "assay-layout")));
        const auto notices = user.canvas().findChildren<EmptyState*>();
        QVERIFY(std::ranges::any_of(notices, [](const EmptyState* notice) {
            return notice->isVisible() && notice->accessibleDescription().contains("assay-layout");
        }));
        user.drawing().showDrawing(DrawingKind::Lifetimes);
        user.click(stepAt("print"));
        QCOMPARE(user.document().currentPlace(), stepAt("print"));
    }

    void aWrongPlanIsDrawnAtAnOrdinaryWidthAndCanBeWalked()
    {
        for (const DrawingKind kind : {DrawingKind::Graph, DrawingKind::Lifetimes}) {
            DrawingDriver user(test::wrongPlan(), kind);
            QVERIFY(user.canvas().picture()->bounds().width() < 1000);
            for (std::size_t presses = user.canvas().picture()->spots().size(); presses-- > 0;) {
                for (const Qt::Key key : {Qt::Key_Down, Qt::Key_C, Qt::Key_Shift})
                    user.press(key);
                user.canvas().repaint();
                user.canvas().setGesture({});
            }
            QCOMPARE(user.document().currentPlace().id, "tail");
        }
    }

    void anyPlanThatAFileCanHoldIsDrawnAndExported()
    {
        const ScratchFolder folder;
        DrawingDriver user(Plan{});
        for (int seed = 0; seed < 30; ++seed) {
            const Plan plan = test::arbitraryPlan()(rc::Random(seed), seed).value();
            user.document().change("Replace", plan);
            for (const DrawingKind kind : {DrawingKind::Lifetimes, DrawingKind::Graph}) {
                user.drawing().showDrawing(kind);
                user.settle();
                QVERIFY(user.canvas().picture());
                for (const Step* step : allSteps(plan.body))
                    QVERIFY(user.canvas().pointOf(stepAt(step->id)));
                user.drawing().exportTo(pathText(folder / "plan.svg"));
                QVERIFY(QSvgRenderer(pathText(folder / "plan.svg")).isValid());
            }
        }
    }

    void everyFormatIsExportedWithItsViolations()
    {
        const ScratchFolder folder;
        DrawingDriver user(test::leakedTextPlan());
        const auto exported = [&](const char* name) {
            user.drawing().exportTo(pathText(folder / name));
            return QByteArray::fromStdString(readBytes(folder / name));
        };
        const QByteArray svg = exported("é plan.svg");
        QVERIFY(svg.contains("tree_parse") && svg.contains("S1.LEAK"));
        QVERIFY(svg.contains(", sans-serif"));
        QCOMPARE(QImage::fromData(exported("plan.PNG")).size(),
                 QSvgRenderer(svg).viewBox().size() * 2);
        QVERIFY(exported("plan.pdf").startsWith("%PDF"));
        QVERIFY(exported("plan.dot").contains("S1.LEAK"));
        QVERIFY_THROWS_EXCEPTION(Error, exported("plan.bmp"));
    }

    void markupInNamesStaysTextInAnSvg()
    {
        const ScratchFolder folder;
        DrawingDriver user(test::wrongPlan());
        user.drawing().exportTo(pathText(folder / "plan.svg"));
        QVERIFY(QSvgRenderer(pathText(folder / "plan.svg")).isValid());
        QVERIFY(readBytes(folder / "plan.svg").find("<img") == std::string::npos);
    }
};

QTEST_MAIN(ViewingTest)
#include "viewing_test.moc"
