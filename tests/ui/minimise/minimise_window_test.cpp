#include "ui/minimise/minimise_window.h"

#include "tests/ui/support/inspection.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/minimise/live_tree.h"
#include "ui/minimise/run_panel.h"
#include "ui/theme/wording.h"

#include <QLineEdit>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;

namespace {

void startWith(WorkbenchDriver& driver, const std::string& body)
{
    const Path script = driver.home() / "test.sh";
    writeFile(script, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    writeFile(driver.home() / "crash", "1234567B");
    driver.trigger("run.minimise");
    driver.find<QLineEdit>("Script").setText(ui::pathText(script));
    driver.find<QLineEdit>("Input").setText(ui::pathText(driver.home() / "crash"));
    driver.find<QSpinBox>("Workers").setValue(1);
    driver.click("Minimise");
}

void awaitEnd(WorkbenchDriver& driver)
{
    driver.waitUntil([&] { return !driver.find<ui::RunPanel>().isRunning(); }, "the end");
}

} // namespace

class MinimiseWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachInputThatPassesStartsARowOfTheTree()
    {
        WorkbenchDriver driver;
        startWith(driver, "grep -q B");
        awaitEnd(driver);
        QVERIFY(readBytes(driver.home() / "crash.min") == "B");
        QVERIFY(driver.shows("Minimised from 8 to 1 bytes"));
        QCOMPARE(driver.find<ui::LiveTree>().rows().size(), 4U);
        QCOMPARE(unnamedControls(driver.find<ui::MinimiseWindow>()), QStringList());
        QVERIFY(driver.session().jobs().status(0).command.startsWith("assay minimize "));
    }

    void theTreeGrowsLiveAndCancelKeepsTheBest()
    {
        WorkbenchDriver driver;
        startWith(driver, "case $(cat) in 7B) sleep 1000 ;; *B) ;; *) exit 1 ;; esac");
        const auto& tree = driver.find<ui::LiveTree>();
        driver.waitUntil([&] { return tree.rows().size() == 2; }, "the first cut to pass");
        driver.click("Cancel");
        awaitEnd(driver);
        QVERIFY(readBytes(driver.home() / "crash.min") == "567B");
        QVERIFY(driver.shows("The best so far"));
    }

    void whatIsMissingOrWrongIsSaid()
    {
        WorkbenchDriver driver;
        driver.trigger("run.minimise");
        driver.click("Minimise");
        QVERIFY(driver.shows("Choose a file."));
        startWith(driver, "exit 3");
        awaitEnd(driver);
        QVERIFY(driver.shows("exited with 3"));
    }

    void cutsOfADiscardedInputStayInItsRow()
    {
        BisectionTree tree;
        tree.update({.id = 0, .state = TestState::Passed});
        tree.update({.id = 1, .state = TestState::Passed});
        tree.update({.id = 2, .parent = 1, .state = TestState::Discarded});
        tree.update({.id = 3, .parent = 2, .source = 2, .state = TestState::Discarded});
        tree.update({.id = 4, .parent = 1, .source = 1});
        const std::vector<ui::TreeRow> rows = ui::rowsOf(tree, 2);
        QCOMPARE(rows.size(), 3U);
        QVERIFY(rows[1].isContinued && rows[1].tests == std::vector<std::size_t>{3});
        QVERIFY(rows[2].source == 1 && rows[2].tests == std::vector<std::size_t>{4});
    }
};

QTEST_MAIN(MinimiseWindowTest)
#include "minimise_window_test.moc"
