#include "tests/support/shipped_library.h"
#include "tests/ui/support/inspection.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/coverage/share_bar.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"

#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>

using namespace assay;
using namespace assay::test;

namespace {

void openCoverage(WorkbenchDriver& driver, const ShippedLibrary& library)
{
    driver.session().openProject(library.request().options.project, OpenMode::Existing);
    driver.settle();
    driver.showView("coverage");
    driver.settle();
}

QString cellOf(const QTableView& table, const QString& function, int column)
{
    return rowWith(table, function).siblingAtColumn(column).data().toString();
}

} // namespace

class CoverageViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reachHasReasonsAndNoFigureThatWasNotMeasured()
    {
        const ShippedLibrary library;
        library.addPlan();
        WorkbenchDriver driver;
        openCoverage(driver, library);
        QVERIFY(driver.shows("What do the plans reach?"));
        QVERIFY(!driver.find<QAbstractButton>("Measure coverage").isEnabled());
        driver.click("Find out");
        driver.waitForJobs();

        auto& exports = driver.find<QTableView>("Exported functions");
        QCOMPARE(cellOf(exports, "lib_weigh", 1), "indirectly");
        QCOMPARE(cellOf(exports, "lib_weigh", 3), ui::unmeasuredDash());
        QCOMPARE(driver.find<ui::ShareTile>("Lines").accessibleDescription(), "not measured");
        driver.clickRow(exports, rowWith(exports, "lib_missing"));
        QVERIFY(driver.shows("The sources do not define it with these flags."));
        QCOMPARE(unnamedControls(driver.window()), QStringList());
    }

    void aMeasurementLeadsToItsLinesIsKeptAndGoesStale()
    {
        const ShippedLibrary library;
        library.ship({"a", "b"});
        WorkbenchDriver driver;
        openCoverage(driver, library);
        driver.click("Measure coverage");
        driver.waitForJobs();
        QVERIFY(driver.session().jobs().statuses().back().command.endsWith("--measure"));

        driver.restart();
        openCoverage(driver, library);
        QCOMPARE(driver.find<ui::ShareTile>("All functions").accessibleDescription(), "1 of 6");
        auto& tabs = driver.find<QTabWidget>("Coverage lists");
        tabs.setCurrentIndex(1);
        auto& functions = driver.find<QTableView>("Measured functions");
        functions.sortByColumn(2, Qt::DescendingOrder);
        QCOMPARE(functions.model()->index(0, 0).data().toString(), "lib_parse");
        driver.find<QLineEdit>("Filter measured functions").setText("deep");
        QCOMPARE(functions.model()->rowCount(), 1);

        tabs.setCurrentIndex(2);
        auto& blockers = driver.find<QTableView>("Blockers");
        driver.clickRow(blockers, rowWith(blockers, "case 'Q' is never taken"));
        driver.settle();
        const auto& source = driver.find<ui::CodeEditor>("Source with coverage");
        QCOMPARE(source.highlightedLines(), std::vector{library.lineWith("case 'Q'")});
        QCOMPARE(source.noteAt(library.lineWith("int result")).text, u"2×");
        QCOMPARE(source.noteAt(library.lineWith("== 'X'")).flag, ui::LineFlag::Warning);
        QCOMPARE(source.noteAt(library.lineWith("result += 2")).flag, ui::LineFlag::Failure);
        QVERIFY(!driver.shows("stale"));

        writeFile(library.folder() / "lib.c", "\n" + readBytes(library.folder() / "lib.c"));
        driver.showView("target");
        driver.showView("coverage");
        QTRY_VERIFY(driver.shows("This measurement is stale. lib.c has changed since."));
        QTRY_VERIFY(driver.shows("an earlier version of this file"));
        QCOMPARE(source.noteAt(library.lineWith("int result")).text, "");
    }
};

QTEST_MAIN(CoverageViewTest)
#include "coverage_view_test.moc"
