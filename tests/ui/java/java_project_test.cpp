// A jar, from the welcome page to a JUnit reproducer and an audit. The cases share one window, and
// each builds on those before it.
#include "model/finding/judgement.h"
#include "tests/support/planted_jar.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/audit/audit_view.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/plans_view.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSpinBox>
#include <QTableView>
#include <QTreeWidget>

using namespace assay;
using namespace assay::test;

class JavaProjectTest : public QObject {
    Q_OBJECT

    bool m_hasJava = hasJava(); // while Maven can still find the user's settings
    WorkbenchDriver m_user;

    bool offers(const QString& action)
    {
        return m_user.window().registry().find(action)->isVisible();
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (!m_hasJava)
            QSKIP("There is no JDK, or no Jazzer.");
    }

    void aDroppedJarOpensTheDialogOnJava()
    {
        m_user.drop({PlantedJar::get().jar()});
        QCOMPARE(m_user.find<QComboBox>("Kind of target").currentText(), "Java library");
        QVERIFY(!m_user.shown<QLineEdit>("Compiler flags"));
        m_user.enter("Dependencies", "/absent.jar");
        m_user.enter("Classes", "org/example");
        m_user.click("Propose plans");
        m_user.settle();
        QVERIFY(m_user.shows("/absent.jar does not exist.") && m_user.shows("with dots"));

        m_user.enter("Dependencies", {});
        m_user.enter("Classes", "org.example.notes");
        m_user.enter("Source roots", ui::pathText(PlantedJar::get().sourceRoot()));
        m_user.inspect("java-dialog", &m_user.find<QDialog>());
        m_user.click("Propose plans");
        m_user.waitForJobs();
        QVERIFY(m_user.session().api());
        QCOMPARE(m_user.find<QSpinBox>("Budget in seconds").value(), 180);
    }

    void theMethodsAreListedByClassWithTheirExceptions()
    {
        auto& classes = m_user.find<QTreeWidget>("Packages and classes");
        auto& methods = m_user.find<QTableView>("Functions");
        QCOMPARE(classes.topLevelItemCount(), 2); // all, and one package: none of the JDK's
        QVERIFY(rowWith(methods, "new NoteReader(InputStream)").isValid());
        classes.setCurrentItem(classes.findItems("Notes", Qt::MatchRecursive).value(0));
        QVERIFY(!rowWith(methods, "new NoteReader(InputStream)").isValid());
        m_user.clickRow(methods, rowWith(methods, "Notes.read(byte[])"));
        QVERIFY(m_user.shows("NoteFormatException") && m_user.shows("Refuses an input with"));
        m_user.inspect("java-target");
    }

    void thePlanEditorOffersNothingThatOnlySuitsC()
    {
        m_user.showView("plans");
        const auto& harness = m_user.find<ui::CodeEditor>("Harness source");
        m_user.waitUntil([&] { return harness.text().contains("fuzzerTestOneInput"); }, "Java");
        QVERIFY(m_user.shows("Timeout (s)") && !m_user.shows("Sanitizers"));
        for (const char* action : {"add.raw", "add.stub", "add.assignment", "platforms.phone"})
            QVERIFY2(!offers(action), action);

        ui::PlanDocument& document = m_user.find<ui::PlansView>().document();
        document.select({{PlaceKind::Step, document.plan().entryCall()->id}});
        m_user.inspect("java-plans");
        m_user.trigger("plan.declaration");
        QVERIFY(m_user.find<ui::CodeEditor>("Header").text().contains("package org.example.notes"));
    }

    void aCampaignStartsFromJazzerAlone()
    {
        m_user.trigger("campaigns.new");
        auto& fuzzers = m_user.find<QTreeWidget>("Fuzzers");
        QCOMPARE(fuzzers.topLevelItemCount(), 1);
        QCOMPARE(fuzzers.topLevelItem(0)->text(0), "jazzer");
        QCOMPARE(fuzzers.topLevelItem(0)->checkState(0), Qt::Checked);
        m_user.inspect("java-campaign", &m_user.find<QDialog>());
        m_user.find<QDialog>().reject();
    }

    void anExceptionIsOnTheJvmsLadderAndLeadsToItsSource()
    {
        writeFile(m_user.home() / "crash", PlantedJar::badIndex);
        m_user.trigger("findings.triage");
        QVERIFY(!m_user.shown<QLineEdit>("Sanitizers"));
        m_user.enter("Crashes", "~/crash");
        m_user.enter("They crash", ui::pathText(PlantedJar::get().harnessFile()));
        m_user.click("Start triage");
        m_user.waitForJobs();
        QVERIFY(m_user.shows("ArrayIndexOutOfBoundsException in Notes.colour"));
        QVERIFY(m_user.shows(ui::translated(claimOfRung(3, LadderKind::Jvm))));
        QVERIFY(!m_user.shows(ui::translated(claimOfRung(3, LadderKind::Native))));
        QVERIFY(!m_user.shown<QAbstractButton>("Open in gdb") && !offers("findings.export.c"));
        m_user.inspect("java-findings");

        m_user.openTab("Stack");
        m_user.inspect("java-stack");
        const auto links = m_user.window().findChildren<QAbstractButton*>();
        const auto frame = std::ranges::find_if(links, [](const QAbstractButton* link) {
            return link->isVisible() && link->text().startsWith("Notes.java:");
        });
        QVERIFY(frame != links.end());
        (*frame)->click();
        QVERIFY(m_user.find<ui::CodeEditor>("The library's source").text().contains("class Notes"));
        m_user.find<QDialog>().close();
    }

    void theReproducerIsAJunitTest()
    {
        const Path test = m_user.home() / "ColourTest.java";
        m_user.trigger("findings.export.junit");
        auto& dialog = m_user.find<QFileDialog>();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::pathText(test));
        static_cast<QDialog&>(dialog).accept();
        m_user.waitForJobs();
        QVERIFY(ui::toQString(readText(test)).contains("org.junit.jupiter.api.Test"));
    }

    void aJarOfHarnessesIsAuditedWithNoSourceToShow()
    {
        const PlantedJar& library = PlantedJar::get();
        const Path built =
            buildJar(m_user.home() / "build", "fuzzers",
                     {{"NotesFuzzer.java", readText(library.harnessFile())}}, {library.jar()});
        const Path jar = m_user.home() / "elsewhere/far/fuzzers.jar";
        writeFile(jar, readBytes(built));
        m_user.showView("audit");
        m_user.drop({jar}, &m_user.find<ui::AuditView>());
        m_user.waitForJobs();
        m_user.waitUntil([&] { return m_user.shows("Harnesses: 1"); }, "the audit");
        QVERIFY(!m_user.shown<ui::CodeEditor>("Audited source"));
        QVERIFY(!m_user.find<QAbstractButton>("Certify as written").isEnabled());
        m_user.inspect("java-audit");
    }
};

QTEST_MAIN(JavaProjectTest)
#include "java_project_test.moc"
