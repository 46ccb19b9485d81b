// The cases share one window, and each builds on those before it.
#include "engine/patch/stored_checks.h"
#include "tests/support/example_library.h"
#include "tests/ui/support/example_patch.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/patch/fault_table.h"
#include "ui/patch/region_canvas.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;
using ui::FaultTable;

namespace {

constexpr int largestRegion = 200;

// A tree of calls, each function of which also calls its root.
std::vector<RegionFunction> wideRegion()
{
    std::vector<RegionFunction> region{{.name = "touched", .location = {"wide.c", 1}}};
    for (int caller = 0; std::ssize(region) < largestRegion; ++caller) {
        for (int branch = 0; branch < 6; ++branch) {
            const int own = static_cast<int>(region.size());
            region.at(caller).callees.push_back(own);
            region.push_back({.name = "reached_" + std::to_string(own),
                              .role = RegionRole::Reached,
                              .depth = region.at(caller).depth + 1,
                              .callees = {0},
                              .before = LinesRun{own % 3, 2},
                              .after = LinesRun{own % 3, 2}});
        }
    }
    region.push_back({.name = "entry",
                      .role = RegionRole::Caller,
                      .depth = -1,
                      .isEntryPoint = true,
                      .callees = {0}});
    return region;
}

PatchCheck heldCheck()
{
    const CrashRecord overflow{.kind = "heap-buffer-overflow", .topFrame = "touched"};
    const CrashRecord leak{.kind = "memory-leak", .topFrame = "reached_2"};
    const CrashRecord other{.kind = "SEGV", .topFrame = "elsewhere"};
    return {
        .target = "wide",
        .patch = "v1..<b>v2",
        .command = {"assay", "patch-check", "v1..<b>v2"},
        .createdAt = "2026-01-02T03:04:05Z",
        .verdict = PatchVerdict::Held,
        .why = verbatim("No input has the fault after the patch."),
        .diff = {{"wide.c",
                  "wide.c",
                  {{"@@ -2 +2 @@",
                    {{LineChange::Removed, "if (at > end)", 2, 0},
                     {LineChange::Added, "if (at >= end)", 0, 2}}}}}},
        .region = wideRegion(),
        .attempts = {{"first", "search", AttemptOutcome::Accepted},
                     {"second", "model:small", AttemptOutcome::Blocked, {verbatim("It leaks.")}}},
        .faults = {{.fate = FaultFate::Introduced, .after = leak, .inputsAfter = 1},
                   {.fate = FaultFate::Fixed, .before = overflow, .inputsBefore = 7},
                   {.fate = FaultFate::Unrelated, .before = other, .after = other}},
        .notExercised = {verbatim("reached_3 never ran.")}};
}

} // namespace

class PatchViewTest : public QObject {
    Q_OBJECT

    WorkbenchDriver m_user;
    Path m_root = m_user.home() / "mini conf";
    Path m_patch = m_user.home() / "fix.patch";

    QListWidget& checks() { return m_user.find<QListWidget>("Patch checks"); }
    QTreeWidget& table() { return m_user.find<QTreeWidget>("Before and after"); }

    ui::RegionCanvas& graph()
    {
        auto& canvas = m_user.find<ui::RegionCanvas>();
        m_user.waitUntil([&] { return canvas.picture().has_value(); }, "the graph");
        return canvas;
    }

    void reopenView()
    {
        m_user.showView("target");
        m_user.showView("patch");
        m_user.settle();
    }

private Q_SLOTS:
    void theDialogSaysWhatIsMissing()
    {
        std::filesystem::copy(exampleTarget().includeDirs.front(), m_root,
                              std::filesystem::copy_options::recursive);
        m_user.inspect("patch-welcome");
        m_user.click("Check a patch");
        m_user.find<QComboBox>("The patch is").setCurrentText("Two git revisions");
        m_user.click("Start the check");
        QVERIFY(m_user.shows("Name the revision before the patch"));
        m_user.inspect("patch-dialog-revisions", &m_user.find<QDialog>());
        m_user.click("Cancel");
        QVERIFY(m_user.session().jobs().statuses().empty());
    }

    void aPatchThatDoesNotApplyIsRefusedWithNoProjectOpen()
    {
        writeFile(m_patch, "--- a/miniconf.c\n+++ b/miniconf.c\n@@ -1 +1 @@\n-absent\n+present\n");
        m_user.drop({m_patch});
        QCOMPARE(m_user.find<QLineEdit>("Diff file").text(), "~/fix.patch");
        m_user.enter("Root", "~/mini conf");
        m_user.enter("Headers", "~/mini conf/miniconf.h");
        m_user.enter("Sources", "~/mini conf/miniconf.c");
        m_user.click("Start the check");
        m_user.waitForJobs();
        QCOMPARE(m_user.shownView(), "patch");
        QVERIFY(m_user.shows("does not apply"));
        QVERIFY(m_user.shows("Does a patch remove the cause?"));
        m_user.inspect("patch-refused");
    }

    void aRunningCheckCanBeCopiedAndCancelled()
    {
        writeFile(m_patch, overfittingPatch());
        writeFile(m_user.home() / "crash", exampleCrashingInput);
        m_user.click("Change and retry…");
        m_user.enter("Reproducer", "~/crash");
        m_user.find<QSpinBox>("Harnesses wanted").setValue(1);
        m_user.find<QSpinBox>("Region's depth").setValue(2);
        m_user.inspect("patch-dialog", &m_user.find<QDialog>());
        m_user.click("Start the check");
        m_user.waitUntil([&] { return m_user.shows("Checking the patch"); }, "the check to start");
        m_user.inspect("patch-running");
        m_user.click("Copy as command");
        QVERIFY(QApplication::clipboard()->text().startsWith("assay patch-check "));
        m_user.click("Cancel job");
        m_user.waitForJobs();
        QCOMPARE(m_user.session().jobs().statuses().back().state, ui::JobState::Cancelled);
        QVERIFY(m_user.shows("Does a patch remove the cause?"));
    }

    void anOverfittingPatchIsIncompleteWithAWitness()
    {
        m_user.click("Check a patch…");
        m_user.click("Start the check");
        m_user.waitForJobs();
        QVERIFY(m_user.shows("The patch is incomplete"));
        QCOMPARE(table().topLevelItem(0)->text(FaultTable::Fate), "survives");
        QCOMPARE(table().topLevelItem(0)->text(FaultTable::Fault),
                 "heap-buffer-overflow in unescaped");
        QTest::mouseClick(&graph(), Qt::LeftButton, {}, graph().pointOf(0));
        QVERIFY(graph().accessibleDescription().startsWith("unescaped"));
        QVERIFY(graph().accessibleDescription().endsWith("lines, and a fault"));
        m_user.inspect("patch-incomplete");

        m_user.click("Show the witness");
        m_user.settle();
        QVERIFY(m_user.shows("Its input, minimised to"));
        m_user.inspect("patch-witness");
        m_user.openTab("Harnesses");
        QVERIFY(m_user.shows(": accepted"));
        m_user.inspect("patch-harnesses");
        QCOMPARE(readText(m_root / "miniconf.c"), readText(exampleTarget().sources.front()));
    }

    void aCheckThatTheCommandStoredIsShownWithItsFaultsToldApart()
    {
        PatchCheck check = heldCheck();
        check.id = reservePatchCheck(m_user.session().projectFolder());
        savePatchCheck(check, m_user.session().projectFolder());
        reopenView();
        QCOMPARE(checks().count(), 2);
        QVERIFY(m_user.shows("The patch held"));
        QVERIFY(m_user.shows("v1..<b>v2"));
        QVERIFY(m_user.shows("Proposed by the model small"));
        m_user.click("It introduced a fault");
        QVERIFY(m_user.shows("Introduced by the patch") && m_user.shows("Unrelated to the patch"));
        QVERIFY(!m_user.shows("Witnesses"));
        m_user.inspect("patch-faults");
        m_user.openTab("Not exercised");
        QVERIFY(m_user.shows("reached_3 never ran."));

        m_user.openTab("Overview");
        QCOMPARE(table().topLevelItem(1)->text(FaultTable::Before), "7 inputs");
        QCOMPARE(table().topLevelItem(1)->text(FaultTable::After), "no input");
        const auto& diff = m_user.find<ui::CodeEditor>("Diff");
        QVERIFY(diff.text().endsWith("-if (at > end)\n+if (at >= end)"));
        QCOMPARE(diff.noteAt(3).flag, ui::LineFlag::Removed);
        QCOMPARE(diff.noteAt(4).flag, ui::LineFlag::Added);
        graph();
        m_user.inspect("patch-held");
    }

    void noTwoFunctionsOfALargeRegionOverlapAndTheKeysMoveAmongThem()
    {
        const ui::RegionPicture& picture = *graph().picture();
        const std::size_t count = wideRegion().size();
        for (std::size_t node = 0; node < count; ++node) {
            for (std::size_t other = 0; other < node; ++other)
                QVERIFY(!picture.areaOf(node).intersects(picture.areaOf(other)));
        }
        graph().choose(0);
        QTest::keyClick(&graph(), Qt::Key_Left);
        QVERIFY(graph().accessibleDescription().startsWith("entry"));
        QVERIFY(graph().accessibleDescription().endsWith("After: not measured"));
    }

    void aDamagedCheckHidesNoOther()
    {
        const Path project = m_user.session().projectFolder();
        PatchCheck check;
        check.id = reservePatchCheck(project);
        savePatchCheck(check, project);
        for (const auto& file :
             std::filesystem::directory_iterator(patchCheckFolder(project, check.id)))
            writeFile(file.path(), "{");
        reopenView();
        QVERIFY(m_user.shows("This check cannot be read"));
        m_user.clickRow(checks(), checks().model()->index(2, 0));
        QVERIFY(m_user.shows("The patch is incomplete"));
    }
};

QTEST_MAIN(PatchViewTest)
#include "patch_view_test.moc"
