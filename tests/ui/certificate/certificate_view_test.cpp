#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>

using namespace assay;
using namespace assay::test;

namespace {

Certificate refusedCertificateOf(const Plan& plan)
{
    Checked contract;
    contract.block({"S2.CSTRING"}, {PlaceKind::Step, "parse"}, verbatim("No terminator."), {});
    return {.plan = plan.name,
            .planSha256 = planDigest(plan),
            .gates = {{Gate::S2, contract},
                      {Gate::D2, NotRun{verbatim("No mutants were built.")}},
                      {Gate::D5, Checked{{}, {{"mean", verbatim("Mean time"), 12.5}}}}},
            .faults = {{"double-free", "release", {{"release", {{"/src/doc.c", 7}}}}}},
            .guesses = {{"doc_parse", verbatim("text is NUL-terminated")}},
            .cannotFind = {{"input_size", verbatim("Inputs over 9 bytes.")}},
            .trials = {{"night",
                        "libfuzzer",
                        "local",
                        {90, 5000},
                        40,
                        0,
                        StoppingRecord{"benford", 0.012, 60, false, 90}}}};
}

void showCertificate(WorkbenchDriver& driver)
{
    driver.openPlan(examplePlan());
    const ui::CurrentPlan current = *driver.session().currentPlan();
    driver.session().project()->saveCertificate(current.id, refusedCertificateOf(current.plan));
    driver.showView("certificate");
    driver.settle();
}

} // namespace

class CertificateViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanWithNoCertificateIsOfferedOne()
    {
        WorkbenchDriver driver;
        driver.openPlan(examplePlan());
        driver.showView("certificate");
        driver.click("Certify this plan");
        QTRY_COMPARE(driver.session().jobs().activeCount(), 1);
        QVERIFY(driver.session().jobs().status(0).command.startsWith("assay certify "));
    }

    void itShowsTheVerdictTheBlindSpotsTheGuessesAndTheFaults()
    {
        WorkbenchDriver driver;
        showCertificate(driver);
        for (const char* text :
             {"Refused", "Failed: S2", "Inputs over 9 bytes.", "doc_parse: text is NUL-terminated",
              "double-free in release", "No campaign ran.", "Nothing was built.",
              "Executions: 5,000", "met at 1 min 30 s"})
            QVERIFY2(driver.shows(text), text);
        QVERIFY(driver.find<QPlainTextEdit>("Stack").toPlainText().contains("release  doc.c:7"));
    }

    void aNarrowWindowDoesNotScrollSideways()
    {
        WorkbenchDriver driver;
        driver.openPlan(examplePlan());
        const ui::CurrentPlan current = *driver.session().currentPlan();
        Certificate certificate = refusedCertificateOf(current.plan);
        certificate.gates.clear();
        for (const Gate gate : allOf<Gate>())
            certificate.gates.push_back({gate, Checked{}});
        driver.session().project()->saveCertificate(current.id, certificate);
        driver.showView("certificate");
        const auto& sheet = driver.find<QScrollArea>("Certificate");
        driver.window().resize(driver.window().minimumSizeHint().width(), 700);
        QTRY_VERIFY(sheet.width() < 1000);
        QTRY_VERIFY(sheet.widget()->width() <= sheet.viewport()->width());
    }

    void aGateLeadsToItsEvidenceAndAViolationToItsNode()
    {
        WorkbenchDriver driver;
        showCertificate(driver);
        driver.click("D2 Positive control");
        QTRY_VERIFY(driver.shows("No mutants were built."));
        driver.click("D5 Rate");
        QTRY_VERIFY(driver.shows("12.5"));

        Place asked;
        connect(&driver.session().navigation(), &ui::Navigation::planRequested,
                [&](PlanId, const Place& place) { asked = place; });
        driver.click("S2 Contract");
        driver.click("Show in plan");
        QCOMPARE(asked.id, "parse");
        QCOMPARE(driver.shownView(), "plans");
    }

    void itGoesStaleWithAnEditAndIsGoodAgainWithTheUndo()
    {
        WorkbenchDriver driver;
        showCertificate(driver);
        QVERIFY(!driver.shown<ui::Banner>("Stale"));
        const ui::CurrentPlan before = *driver.session().currentPlan();

        ui::CurrentPlan edited = before;
        edited.plan.knobs.maxLength = 9;
        driver.session().setCurrentPlan(edited);
        QVERIFY(driver.find<QAbstractButton>("Certify again").isEnabled());
        QVERIFY(driver.shows("Refused, but stale"));

        driver.session().setCurrentPlan(before);
        QTRY_VERIFY(!driver.shown<ui::Banner>("Stale"));
    }

    void itIsSavedAsJsonThatReadsBackTheSame()
    {
        WorkbenchDriver driver;
        showCertificate(driver);
        const Path file = driver.home() / "saved.json";

        driver.trigger("certificate.save");
        auto* name = driver.find<QFileDialog>().findChild<QLineEdit*>();
        name->setText(ui::pathText(file));
        QTest::keyClick(name, Qt::Key_Return);
        driver.settle();
        driver.waitForJobs();

        QVERIFY(parseCertificate(readText(file), file) ==
                refusedCertificateOf(driver.session().currentPlan()->plan));
    }
};

QTEST_MAIN(CertificateViewTest)
#include "certificate_view_test.moc"
