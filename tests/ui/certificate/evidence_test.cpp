#include "engine/verify/signing.h"
#include "model/format/certificate_file.h"
#include "tests/support/certified_library.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTableView>

using namespace assay;
using namespace assay::test;

namespace {

// The view on a certificate with exhibits, a detector and a gap that can be closed.
struct Reader {
    explicit Reader(bool withSuite = false)
    {
        stored = library.certify(library.plan());
        if (withSuite)
            library.ship({library.plan(), library.plan("second")});
        driver.session().openProject(library.project(), OpenMode::Existing);
        driver.waitUntil([&] { return driver.session().currentPlan().has_value(); }, "a plan");
        driver.showView("certificate");
        driver.settle();
    }

    void saveAs(const Path& file)
    {
        auto* name = driver.find<QFileDialog>().findChild<QLineEdit*>();
        name->setText(ui::pathText(file));
        QTest::keyClick(name, Qt::Key_Return);
        driver.settle();
        driver.waitForJobs();
    }

    void fill(const QString& field, const Path& path)
    {
        driver.find<QLineEdit>(field).setText(ui::pathText(path));
    }

    void run(const QString& button)
    {
        driver.click(button);
        driver.waitForJobs();
    }

    void clickExhibit(const QString& table, int row)
    {
        auto& view = driver.find<QTableView>(table);
        driver.clickRow(view, view.model()->index(row, 0));
    }

    QString startedCommand()
    {
        driver.settle();
        driver.session().jobs().cancelAll();
        return driver.session().jobs().statuses().at(0).command;
    }

    CertifiedLibrary library;
    StoredCertificate stored;
    WorkbenchDriver driver;
};

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExhibitLeadsToItsSourceLineOrItsNode()
    {
        Reader reader;
        QVERIFY(reader.driver.shows("It saw the canary. It watches the library's code."));
        reader.driver.click(ui::gateLabel(Gate::D4));
        reader.clickExhibit("Sinks", 0);
        auto& source = reader.driver.find<ui::CodeEditor>("The library's source");
        QVERIFY(source.text().contains("abort();"));
        QCOMPARE(source.highlightedLines(), std::vector{5});
        source.window()->close();

        reader.clickExhibit("Sinks", 1);
        QCOMPARE(reader.driver.shownView(), "plans");
    }

    void aGapShowsWhatItSpeaksOfAndSaysIfTheSourceHasChanged()
    {
        Reader reader;
        writeFile(reader.library.root() / "src/lib.c", "int changed;\n");
        reader.driver.click("Which (1)");
        reader.clickExhibit("input_size", 0);
        QTRY_VERIFY(reader.driver.shows("has changed since Assay built it"));
    }

    void closingAGapEditsThePlanInOneStepOfUndoAndCertifiesIt()
    {
        Reader reader;
        reader.driver.click("Close this gap: Raise the size");
        QCOMPARE(reader.driver.session().currentPlan()->plan.knobs.maxLength, 200U);
        QVERIFY(reader.startedCommand().startsWith("assay certify "));
        reader.driver.trigger("edit.undo");
        QCOMPARE(reader.driver.session().currentPlan()->plan.knobs.maxLength, 100U);
    }

    void itIsCertifiedWithAFurtherProfile()
    {
        Reader reader;
        reader.driver.trigger("certificate.memory");
        QVERIFY(reader.startedCommand().contains(QRegularExpression("--profile[ =]memory")));
    }

    void everyFormatIsExported()
    {
        Reader reader;
        for (const auto& [action, file, start] : {std::tuple("pdf", "", "%PDF"),
                                                  {"html", "", "<!DOCTYPE"},
                                                  {"markdown", "", "# Certificate"},
                                                  {"csv", "", "Table,"},
                                                  {"bundle", "/build.sh", "#!/bin/sh"},
                                                  {"ossFuzz", "/build.sh", "#!/bin/bash"}}) {
            reader.driver.trigger(QString("certificate.") + action);
            reader.saveAs(reader.library / action);
            QVERIFY2(readBytes((reader.library / action) += file).starts_with(start), action);
            QVERIFY(reader.driver.shows("Exported to"));
        }
    }

    void itIsSignedWithANewKeyAndVerifiedWithItAgainstACheckout()
    {
        Reader reader;
        reader.driver.trigger("certificate.sign");
        reader.driver.click("Make a key…");
        reader.saveAs(reader.library / "key.pem");
        reader.run("Sign");
        QVERIFY(exists(envelopeBeside(reader.stored.file)));
        QVERIFY(reader.driver.shows("The signature is"));
        reader.driver.find<QDialog>("Sign a Certificate").close();

        const Path checkout = reader.library / "checkout";
        copy(reader.library.root(), checkout, std::filesystem::copy_options::recursive);
        reader.driver.trigger("certificate.verify");
        reader.fill("Public key", reader.library / "key.pub.pem");
        reader.fill("Checkout", checkout);
        reader.run("Verify");
        QVERIFY(reader.driver.shows("Valid, as far"));
        QVERIFY(reader.driver.shows("Signature: Passed"));

        writeFile(checkout / "src/lib.c", "int changed;\n");
        reader.driver.find<QCheckBox>("Build it and run the gates again").setChecked(true);
        reader.run("Verify");
        QVERIFY(reader.driver.shows("Not valid."));
        QVERIFY(reader.driver.shows("checkout/src/lib.c"));
        QVERIFY(reader.driver.session().jobs().statuses().back().command.contains("--rerun"));
    }

    void comparingShowsADropAndSaysWhenAFileIsMissing()
    {
        Reader reader;
        Certificate earlier = reader.stored.certificate;
        earlier.campaign->edges = 900;
        writeFile(reader.library / "earlier.json", certificateToJson(earlier));
        reader.driver.trigger("certificate.compare");
        reader.fill("Earlier", reader.library / "earlier.json");
        reader.run("Compare");
        QVERIFY(reader.driver.shows("Coverage or reach has dropped."));
        QVERIFY(reader.driver.shows("900"));

        reader.fill("Earlier", reader.library / "missing.json");
        reader.run("Compare");
        QVERIFY(reader.driver.find<QDialog>("Compare Certificates")
                    .findChild<ui::Banner*>()
                    ->text()
                    .contains("does not exist"));
    }

    void theSuiteHasItsOwnCertificateWhichIsWhatIsExported()
    {
        Reader reader(true);
        reader.driver.click("Suite");
        QTRY_VERIFY(reader.driver.shows("WHAT THIS SUITE CANNOT FIND"));
        QVERIFY(reader.driver.shows("cover 200 edges"));
        reader.driver.trigger("certificate.markdown");
        reader.saveAs(reader.library / "suite.md");
        QVERIFY(readText(reader.library / "suite.md").starts_with("# Certificate of the suite"));

        reader.driver.click("Its certificate");
        QTRY_VERIFY(reader.driver.shows("WHAT THIS HARNESS CANNOT FIND"));
    }
};

QTEST_MAIN(EvidenceTest)
#include "evidence_test.moc"
