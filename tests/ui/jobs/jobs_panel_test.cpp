#include "tests/support/example_library.h"
#include "tests/ui/support/workbench_driver.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressBar>

#include <semaphore>

using namespace assay;
using namespace assay::test;

namespace {

QString workUntilStopped(const Job& job)
{
    job.stage(verbatim("Halfway there"), 0.5);
    std::binary_semaphore stopped(0);
    const std::stop_callback wake(job.stop, [&] { stopped.release(); });
    stopped.acquire();
    throw Cancelled();
}

} // namespace

class JobsPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aJobShowsItsStageAndProgressAndCanBeCopiedAndCancelled()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()});
        ui::Jobs& jobs = driver.session().jobs();
        const ui::JobId id = jobs.start({"Wait", {{"assay", "validate", "a b"}}, workUntilStopped});

        QTRY_VERIFY(driver.shows("Halfway there"));
        const auto& bar = driver.find<QProgressBar>("Progress");
        QCOMPARE(bar.value() * 2, bar.maximum());
        driver.click("Copy as command");
        QCOMPARE(QGuiApplication::clipboard()->text(), "assay validate 'a b'");

        driver.press(QKeySequence("Ctrl+."));
        QTRY_COMPARE(jobs.status(id).state, ui::JobState::Cancelled);
        QVERIFY(!driver.shown<QAbstractButton>("Cancel job"));
    }

    void closingTheProjectOrTheWindowAsksBeforeItStopsAJob()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()});
        ui::Jobs& jobs = driver.session().jobs();
        const ui::JobId id = jobs.start({"Wait", {}, workUntilStopped});

        QVERIFY(!driver.window().close());
        QTest::keyClick(&driver.find<QMessageBox>(), Qt::Key_Return);
        QTRY_VERIFY(!driver.shown<QMessageBox>());
        driver.trigger("file.close");
        QVERIFY(driver.session().project());
        QCOMPARE(jobs.status(id).state, ui::JobState::Running);

        driver.click("Stop and Close");
        QVERIFY(!driver.session().project());
        QTRY_COMPARE(jobs.status(id).state, ui::JobState::Cancelled);
    }

    void aSourceThatDoesNotCompileOpensThePanelOnTheCommandAndItsDiagnostic()
    {
        WorkbenchDriver driver;
        Plan plan = examplePlan();
        plan.target.sources = {driver.home() / "bad.c"};
        writeFile(plan.target.sources.front(), "int f(void) { return missing_name; }\n");
        const std::vector<PlanId> ids = driver.openProjectWith({plan});
        driver.press(QKeySequence("Ctrl+J"));

        driver.session().certify(ids);

        const QString output = driver.find<QPlainTextEdit>("Command and output").toPlainText();
        QVERIFY2(output.startsWith("$ ") && output.contains("clang"), qPrintable(output));
        QVERIFY2(output.contains("undeclared identifier 'missing_name'"), qPrintable(output));
        QVERIFY(driver.shows("In Edit target") && !driver.shows("--include"));
        driver.click("Copy failure");
        QVERIFY(QGuiApplication::clipboard()->text().contains(output));
    }
};

QTEST_MAIN(JobsPanelTest)
#include "jobs_panel_test.moc"
