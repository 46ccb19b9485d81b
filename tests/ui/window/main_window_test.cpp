#include "backends/process/process.h"
#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/ui/support/inspection.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QTableView>
#include <QTreeWidget>

using namespace assay;
using namespace assay::test;

namespace {

Plan planNamed(const std::string& name)
{
    Plan plan = examplePlan();
    plan.name = name;
    return plan;
}

void chooseInPalette(WorkbenchDriver& driver, const QString& typed)
{
    driver.press(QKeySequence("Ctrl+K"));
    driver.type(typed);
    driver.settle();
    driver.press(Qt::Key_Return);
    driver.settle();
}

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRailAndItsShortcutsSwitchViews()
    {
        WorkbenchDriver driver;
        QCOMPARE(driver.shownView(), "");
        driver.openProjectWith({examplePlan()});
        QCOMPARE(driver.shownView(), "target");
        driver.showView("certificate");
        QCOMPARE(driver.shownView(), "certificate");
        driver.press(QKeySequence("Ctrl+5"));
        QCOMPARE(driver.shownView(), "campaigns");
        driver.press(QKeySequence("Ctrl+6"));
        QCOMPARE(driver.shownView(), "findings");
        driver.press(QKeySequence("Ctrl+2"));
        QCOMPARE(driver.shownView(), "plans");
        driver.press(QKeySequence("Ctrl+W"));
        QVERIFY(driver.shown<QAbstractButton>("New target"));
    }

    void thePaletteFindsActionsPlansAndFunctions()
    {
        WorkbenchDriver driver;
        const Api api{{{{"first_function"}}, {{"second_function"}}}};
        const auto ids = driver.openProjectWith({planNamed("alpha"), planNamed("omega")}, api);

        chooseInPalette(driver, "dark theme");
        QVERIFY(ui::isDarkTheme());
        chooseInPalette(driver, "omeg");
        QCOMPARE(driver.shownView(), "plans");
        QCOMPARE(driver.session().currentPlan()->id, ids[1]);
        chooseInPalette(driver, "second_f");
        QCOMPARE(driver.shownView(), "target");
        QCOMPARE(driver.find<QTableView>("Functions").currentIndex().data(), "second_function");
    }

    void noTwoActionsShareAShortcutOrAnId()
    {
        WorkbenchDriver driver;
        QStringList taken;
        for (const ui::Actions::Entry& entry : driver.window().registry().entries()) {
            QStringList keys{entry.action->objectName()};
            if (entry.action->shortcutContext() == Qt::WindowShortcut)
                keys << entry.action->shortcut().toString();
            for (const QString& key : keys)
                QVERIFY2(key.isEmpty() || !taken.contains(key), qPrintable(key));
            taken << keys;
        }
    }

    void docksAndRecentProjectsAreRememberedAndTheLayoutCanBeReset()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()});
        driver.showView("plans");
        const QString dock = driver.find<QDockWidget>().objectName();
        driver.trigger("dock." + dock);
        driver.press(QKeySequence("Ctrl+J"));

        driver.restart();
        auto& recent = driver.find<QTreeWidget>("Recent projects");
        driver.clickRow(recent, rowWith(recent, "project"));
        driver.showView("plans");
        QVERIFY(!driver.window().findChild<QDockWidget*>(dock)->isVisible());
        QVERIFY(!driver.shown<QTabWidget>("Bottom panel"));

        driver.trigger("view.reset");
        QVERIFY(driver.window().findChild<QDockWidget*>(dock)->isVisible());
        QVERIFY(driver.shown<QTabWidget>("Bottom panel"));
    }

    void aPlanFileDroppedWithNoProjectOpenGetsOne()
    {
        WorkbenchDriver driver;
        const Path file = driver.home() / "mine.json";
        writeFile(file, planToJson(planNamed("mine")));

        driver.drop({file});

        QTRY_VERIFY(driver.session().currentPlan());
        QCOMPARE(driver.session().currentPlan()->plan.name, "mine");
        QCOMPARE(driver.shownView(), "plans");
        QCOMPARE(driver.session().projectFolder().parent_path(), driver.home() / "Assay");
    }

    void aTruncatedPlanIsRefusedByNameAndOpensNothing()
    {
        WorkbenchDriver driver;
        const Path file = driver.home() / "cut.json";
        writeFile(file, planToJson(examplePlan()).substr(0, 200));

        driver.drop({file});

        QVERIFY(driver.find<ui::Banner>().text().contains("cut.json"));
        QVERIFY(!driver.session().project());
    }

    void whatTheCommandWritesToTheOpenProjectAppears()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()});
        const Path header = driver.home() / "second.h";
        writeFile(header, "int second_parse(const char *text);\n");

        const RunResult run = runProcess({{companionProgram("assay"), "propose", header, "-o",
                                           driver.session().projectFolder()}},
                                         {});

        QVERIFY2(run.succeeded(), run.errors.c_str());
        auto& chooser = driver.find<QComboBox>("Target");
        QTRY_COMPARE(chooser.count(), 2);
        QTest::keyClicks(&chooser, "sec");
        QVERIFY(rowWith(driver.find<QTableView>("Functions"), "second_parse").isValid());
    }

    void everyControlHasAnAccessibleName()
    {
        WorkbenchDriver driver;
        driver.openPlan(examplePlan());
        driver.trigger("help.about");
        driver.trigger("file.newTarget");
        QCOMPARE(unnamedControls(driver.window()).join('\n'), "");

        new QLineEdit(&driver.window());
        QCOMPARE(unnamedControls(driver.window()).size(), 1);
    }
};

QTEST_MAIN(MainWindowTest)
#include "main_window_test.moc"
