// The cases share one window, and each builds on those before it. With ASSAY_SCREENSHOTS set to a
// folder, they leave pictures there.
#include "ui/audit/audit_view.h"

#include "tests/support/audited_tree.h"
#include "tests/ui/support/inspection.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/audit/audit_book.h"
#include "ui/audit/harness_pane.h"
#include "ui/audit/harness_table.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/canvas.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTabBar>

using namespace assay;
using namespace assay::test;
using ui::HarnessTable;

class AuditViewTest : public QObject {
    Q_OBJECT

    WorkbenchDriver m_user;
    Path m_tree = m_user.home() / "notes";

    ui::AuditBook& book() { return *m_user.window().findChild<ui::AuditBook*>(); }
    HarnessTable& table() { return m_user.find<HarnessTable>(); }
    ui::CodeEditor& source() { return m_user.find<ui::CodeEditor>("Audited source"); }
    ui::PlanDocument& lift() { return m_user.find<ui::HarnessPane>().document(); }
    QString cell(int row, int column)
    {
        return table().model()->index(row, column).data().toString();
    }

    void shoot(const QString& name)
    {
        const QString folder = qEnvironmentVariable("ASSAY_SCREENSHOTS");
        if (folder.isEmpty())
            return;
        QTest::qWait(1000);
        m_user.window().grab().save(folder + '/' + name + ".png");
    }

private Q_SLOTS:
    void aTreeIsAuditedWithNoProjectOpen()
    {
        writeAuditedTree(m_tree);
        QVERIFY(m_user.shown<QAbstractButton>("Audit harnesses"));
        shoot("welcome");
        book().open({m_tree});
        m_user.waitUntil([&] { return book().isComplete() && !book().isRunning(); }, "the audit");
        m_user.settle();
        QCOMPARE(m_user.shownView(), "audit");
        QCOMPARE(cell(0, HarnessTable::File), "fuzz/leaky.c");
        QCOMPARE(cell(1, HarnessTable::File), "fuzz/sound.c");
        QCOMPARE(cell(2, HarnessTable::Errors), ui::unmeasuredDash());
        QCOMPARE(unnamedControls(m_user.window()), QStringList());
        shoot("audit");
    }

    void thePathToTheViolationIsMarked()
    {
        const ScoredViolation& leak = table().chosen()->violations.at(0);
        QVERIFY(source().noteAt(leak.location.line).flag != ui::LineFlag::None);
        QVERIFY(std::ranges::count(source().highlightedLines(), lineOfCreation) == 1);
        QVERIFY(std::ranges::count(source().highlightedLines(), lineOfEarlyReturn) == 1);
    }

    void theSourceAndTheGraphFollowEachOther()
    {
        const Step release = *lift().plan().calls().back();
        auto& graph = m_user.find<ui::Canvas>("Resource graph");
        const Place place{PlaceKind::Step, release.id};
        m_user.waitUntil([&] { return graph.pointOf(place).has_value(); }, "the graph");
        graph.moveCamera(&ui::Camera::fit);
        QTest::mouseClick(&graph, Qt::LeftButton, {}, *graph.pointOf(place));
        QCOMPARE(source().highlightedLines(), std::vector{release.location->line});

        QTest::mouseClick(source().viewport(), Qt::LeftButton, {},
                          source().pointOf(lineOfCreation));
        m_user.waitUntil([&] { return lift().currentPlace() != place; }, "the selection");
        QCOMPARE(lift().plan().step(lift().currentPlace().id)->location->line, lineOfCreation);

        const Plan before = lift().plan();
        lift().deleteSelection();
        QVERIFY(lift().plan() == before);
        QVERIFY(m_user.shows("Open as plan to edit"));
        m_user.click("Dismiss");
    }

    void theTableSortsAndFilters()
    {
        table().sortByColumn(HarnessTable::Errors, Qt::AscendingOrder);
        QCOMPARE(cell(0, HarnessTable::File), "fuzz/sound.c");
        auto& filter = m_user.find<QLineEdit>("Filter the audit");
        filter.setText("S1.LEAK");
        QCOMPARE(table().model()->rowCount(), 1);
        filter.clear();
    }

    void aHiddenLeakLeadsToItsHarness()
    {
        table().choose(m_tree / "fuzz/sound.c");
        m_user.find<QTabBar>("Part of the audit").setCurrentIndex(1);
        auto& bounds = m_user.find<QTreeWidget>("Bounds");
        QTreeWidgetItem* project = bounds.topLevelItem(0);
        bounds.setCurrentItem(project->child(2));
        m_user.settle();
        QCOMPARE(m_user.find<ui::CodeEditor>("Build file").highlightedLines(), std::vector{7});
        shoot("bounds");
        bounds.setCurrentItem(project->child(0));
        QTest::keyClick(&bounds, Qt::Key_Return);
        QCOMPARE(table().chosen()->audit.file, m_tree / "fuzz/leaky.c");
    }

    void itIsExportedAndKeptAsABaseline()
    {
        book().exportTo({AuditFormat::Sarif, m_user.home() / "audit.sarif"});
        m_user.waitForJobs();
        QVERIFY(readText(m_user.home() / "audit.sarif").find("S1.LEAK") != std::string::npos);
        book().saveBaseline(m_user.home() / "known.json");
        m_user.waitForJobs();
        table().choose(m_tree / "fuzz/leaky.c");
        QCOMPARE(table().chosen()->count(Score::InBaseline), 1);
    }

    void theLiftOpensAsAPlan()
    {
        m_user.click("Open as plan");
        m_user.waitUntil([&] { return m_user.session().currentPlan().has_value(); }, "the plan");
        QCOMPARE(m_user.shownView(), "plans");
        QCOMPARE(m_user.session().currentPlan()->plan.name, "leaky");
    }

    void aFileIsCertifiedWithTheLibraryThatIsChosen()
    {
        m_user.session().propose(auditedLibrary(m_tree));
        m_user.waitForJobs();
        m_user.showView("audit");
        auto& library = m_user.find<QComboBox>("Library of the harnesses");
        library.setCurrentText("note");
        Q_EMIT library.activated(library.currentIndex());
        m_user.waitForJobs();
        table().choose(m_tree / "fuzz/leaky.c");
        m_user.click("Certify as written");
        m_user.waitForJobs();
        shoot("certified");
        m_user.click("Read certificate");
        m_user.waitUntil([&] { return m_user.shows("as its author wrote it"); }, "the certificate");
        shoot("certificate");
    }
};

QTEST_MAIN(AuditViewTest)
#include "audit_view_test.moc"
