#include "tests/ui/support/plan_editor_driver.h"

#include "ui/plans/inspector/form_view.h"
#include "ui/plans/plans_view.h"
#include "ui/plans/ranking/columns.h"
#include "ui/plans/source/code_editor.h"
#include "ui/plans/source/source_tabs.h"
#include "ui/theme/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTableWidget>
#include <QToolButton>

namespace assay::test {

std::vector<PlanId> PlanEditorDriver::start(const std::vector<Plan>& plans,
                                            const std::optional<Api>& api)
{
    const std::vector<PlanId> ids = openProjectWith(plans, api);
    Q_EMIT session().navigation().planRequested(ids.front());
    settleEdits();
    return ids;
}

void PlanEditorDriver::settleEdits()
{
    settle();
    const auto* drawing = window().findChild<ui::PlanDrawing*>();
    waitUntil(
        [&] {
            return session().background().idle() && document().isReviewed() &&
                   drawing->isUpToDate() && window().findChild<ui::FormView*>()->isComplete();
        },
        "the plan to be drawn");
    QCoreApplication::processEvents();
}

ui::PlanDocument& PlanEditorDriver::document()
{
    return window().findChild<ui::PlansView*>()->document();
}

Plan PlanEditorDriver::storedPlan()
{
    settle();
    return session().project()->plan(document().id().value()).value().plan;
}

ui::Canvas& PlanEditorDriver::canvas()
{
    return find<ui::PlanDrawing>().shownCanvas();
}

void PlanEditorDriver::clickPlace(const Place& place)
{
    canvas().reveal(place);
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, canvas().pointOf(place).value());
    canvas().setFocus(); // which a window system would do for the click
    settleEdits();
}

void PlanEditorDriver::clickPlan(const QString& name, Qt::KeyboardModifiers modifiers)
{
    auto& table = find<QTableView>("Plans");
    const QModelIndex cell = rowWith(table, name, static_cast<int>(ui::Column::Plan));
    table.setFocus();
    QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers, table.visualRect(cell).center());
    settleEdits();
}

void PlanEditorDriver::keys(const QString& sequence)
{
    press(QKeySequence(sequence));
    settleEdits();
}

void PlanEditorDriver::addCall(const QString& search)
{
    press(QKeySequence("Ctrl+Shift+A"));
    auto& line = find<QLineEdit>("Find a function");
    QTest::keyClicks(&line, search);
    QTest::keyClick(&line, Qt::Key_Return);
    settleEdits();
    returnToWindow();
}

QWidget& PlanEditorDriver::field(const QString& key)
{
    const QWidget& inspector = find<QWidget>("Inspector");
    waitUntil([&] { return inspector.findChild<QWidget*>(key) != nullptr; }, "the field " + key);
    return *inspector.findChild<QWidget*>(key);
}

void PlanEditorDriver::fill(const QString& key, const QString& text)
{
    field(key).setFocus();
    press(QKeySequence::SelectAll);
    type(text);
    QTest::keyClick(&field(key), Qt::Key_Tab);
    settleEdits();
}

void PlanEditorDriver::pick(const QString& key, const QString& option)
{
    auto& box = dynamic_cast<QComboBox&>(field(key));
    box.showPopup();
    const QModelIndex row = rowWith(*box.view(), option);
    waitUntil([&] { return row.isValid(); }, "the option " + option);
    box.view()->setCurrentIndex(row);
    QTest::keyClick(box.view(), Qt::Key_Return);
    settleEdits();
    returnToWindow();
}

void PlanEditorDriver::toggle(const QString& key)
{
    QTest::keyClick(&field(key), Qt::Key_Space);
    settleEdits();
}

ui::CodeEditor& PlanEditorDriver::showSource(const QString& tab)
{
    QTabBar* bar = find<ui::SourceTabs>().tabBar();
    for (int index = 0; index < bar->count(); ++index) {
        if (bar->tabText(index) == tab)
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }
    return find<ui::CodeEditor>();
}

QStringList PlanEditorDriver::problems()
{
    const auto* table = window().findChild<QWidget*>("problems")->findChild<QTableWidget*>();
    QStringList gates;
    for (int row = 0; row < table->rowCount(); ++row)
        gates << table->item(row, 0)->text();
    return gates;
}

QString PlanEditorDriver::certificateState()
{
    settleEdits();
    return find<QToolButton>("Certificate of this plan").text();
}

void PlanEditorDriver::certifyBriefly()
{
    trigger("plan.campaign");
    auto& dialog = find<QInputDialog>();
    QTest::keyClicks(dialog.focusWidget(), "1");
    QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
    waitForJobs();
    returnToWindow();
}

// With no window manager, nothing gives the keys back when a dialog or a pop-up closes.
void PlanEditorDriver::returnToWindow()
{
    window().activateWindow();
    waitUntil([this] { return window().isActiveWindow(); }, "the window to be active again");
}

void checkFixCertifyAndUndo(PlanEditorDriver& user, const Path& planFile, const Place& argument)
{
    const std::string original = readBytes(planFile);
    const auto isMarked = [&] {
        const auto drawn = user.canvas().violationsAt(argument);
        return std::ranges::count(drawn, "S2.CSTRING", &Violation::code) > 0;
    };
    user.drop({planFile});
    user.waitUntil([&] { return user.document().id().has_value(); }, "the plan to open");
    user.settleEdits();
    QCOMPARE(user.shownView(), "plans");
    QVERIFY(isMarked());
    QCOMPARE(user.problems().value(0), "S2 Contract");
    QCOMPARE(user.certificateState(), "Not certified");

    user.click("Make " + ui::toQString(user.plan().slices.front().id) + " a C string");
    user.settleEdits();
    QVERIFY(!isMarked());
    QVERIFY(!isBlocked(user.document().review().gates));

    // With no sources there is nothing to plant defects in.
    const QString verdict = user.plan().target.sources.empty() ? "Provisional" : "Certified";
    user.certifyBriefly();
    QCOMPARE(user.certificateState(), verdict);

    user.keys("Ctrl+Z");
    QVERIFY(isMarked());
    QCOMPARE(user.certificateState(), "Stale");
    QVERIFY(user.session().project()->standing(*user.document().id())->stale);

    user.keys("Ctrl+Shift+Z");
    QCOMPARE(user.certificateState(), verdict);
    QCOMPARE(readBytes(planFile), original);
}

} // namespace assay::test
