// The whole path, by mouse and keys, with the real parser, compiler and fuzzer.
#include "app/wiring/example.h"
#include "tests/ui/support/inspection.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/theme/wording.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTableView>

using namespace assay;
using namespace assay::test;

namespace {

void typeInto(WorkbenchDriver& driver, const QString& field, const std::string& text)
{
    QTest::mouseClick(&driver.find<QLineEdit>(field), Qt::LeftButton);
    driver.type(ui::toQString(text));
}

void runFor(WorkbenchDriver& driver, int seconds)
{
    driver.find<QSpinBox>("Budget in seconds").setFocus();
    driver.press(QKeySequence::SelectAll);
    driver.type(QString::number(seconds));
    driver.click("Run");
}

void startLongBatch(WorkbenchDriver& driver)
{
    driver.click("Try the example");
    driver.waitForJobs();
    runFor(driver, 600);
    driver.waitUntil(
        [&] {
            return driver.session().jobs().statuses().back().fraction > 0 &&
                   !childProcesses().isEmpty();
        },
        "the batch to start a process");
}

} // namespace

class FirstRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHeaderAndItsSourceLeadToACertificateWithThePlantedDefect()
    {
        WorkbenchDriver driver;
        const TargetRequest library = unpackExample(driver.home() / "my library");
        driver.click("New target");
        typeInto(driver, "Headers", library.headers.front());
        typeInto(driver, "Sources", library.sources.front());
        typeInto(driver, "Seeds", library.seedDirs.front());
        driver.press(Qt::Key_Return);

        auto& functions = driver.find<QTableView>("Functions");
        driver.clickRow(functions, rowWith(functions, "miniconf_print"));
        driver.waitUntil([&] { return driver.shows("releases it with miniconf_free_text"); },
                         "the function's contract");
        QCOMPARE(driver.session().projectFolder(), driver.home() / "Assay/miniconf");

        driver.waitForJobs();
        runFor(driver, 15);
        QCOMPARE(driver.shownView(), "plans");
        driver.waitForJobs();
        QCOMPARE(driver.session().jobs().statuses().back().state, ui::JobState::Finished);

        auto& ranking = driver.find<QTableView>("Plans");
        QVERIFY(ranking.model()->rowCount() > 1);
        bool found = false;
        for (int row = 0; row < ranking.model()->rowCount() && !found; ++row) {
            driver.showView("plans");
            driver.clickRow(ranking, ranking.model()->index(row, 0));
            driver.settle();
            driver.showView("certificate");
            driver.settle();
            found = driver.shows("heap-buffer-overflow in unescaped");
        }
        QVERIFY(found);
        QVERIFY(driver.shows("WHAT THIS HARNESS CANNOT FIND"));
        QVERIFY(driver.shown<QAbstractButton>("D8 Campaign"));
        QCOMPARE(unnamedControls(driver.window()).join('\n'), "");
    }

    void cancelEndsTheBatchAndLeavesNoProcess()
    {
        WorkbenchDriver driver;
        startLongBatch(driver);
        QVERIFY(!driver.find<QAbstractButton>("Run").isEnabled());

        driver.click("Cancel job");
        driver.waitForJobs();

        QCOMPARE(driver.session().jobs().statuses().back().state, ui::JobState::Cancelled);
        QCOMPARE(childProcesses(), QStringList());
        QVERIFY(driver.find<QAbstractButton>("Run").isEnabled());
    }

    void closingTheWindowDuringABatchLeavesNoProcess()
    {
        WorkbenchDriver driver;
        startLongBatch(driver);

        driver.window().close();
        driver.click("Stop and Close");
        QTRY_VERIFY(!driver.window().isVisible());
        driver.restart();

        QCOMPARE(childProcesses(), QStringList());
    }

    void aSourceThatIsLeftOutOfAFolderIsNamedUntilItCompiles()
    {
        WorkbenchDriver driver;
        const Path library = driver.home() / "level";
        writeFile(library / "level.h", "int level(const char *text);\n");
        writeFile(library / "level.c", "int level(const char *text) { return *text; }\n");
        writeFile(library / "extra.c", "int extra(void) { return LEVEL; }\n");
        driver.drop({library});
        driver.click("Propose plans");

        driver.click("Add defines or folders…");
        QVERIFY(driver.shows("undeclared identifier 'LEVEL'"));
        typeInto(driver, "Defines", "LEVEL=1");
        driver.click("Propose plans");
        QTRY_COMPARE_WITH_TIMEOUT(driver.session().target()->target.sources.size(), 2U, patience);
        driver.waitForJobs();
        QVERIFY(!driver.shows("undeclared identifier"));
    }

    void aHeaderThatDoesNotParseShowsTheDiagnosticAndCanBeMended()
    {
        WorkbenchDriver driver;
        const Path header = driver.home() / "broken.h";
        writeFile(header, "EXPORTED int count(const char *text);\n");
        driver.drop({header});
        driver.click("Propose plans");

        const QString output = driver.find<QPlainTextEdit>("Command and output").toPlainText();
        QVERIFY2(output.contains("unknown type name 'EXPORTED'"), qPrintable(output));
        QVERIFY(driver.shows("The library could not be read"));

        driver.click("Set up the target…");
        typeInto(driver, "Defines", "EXPORTED=");
        driver.click("Propose plans");
        QVERIFY(rowWith(driver.find<QTableView>("Functions"), "count").isValid());
    }
};

QTEST_MAIN(FirstRunTest)
#include "first_run_test.moc"
