#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/support/plans_to_draw.h"
#include "tests/support/random_edits.h"
#include "tests/support/sample_api.h"
#include "tests/support/spawned.h"
#include "tests/ui/support/plan_editor_driver.h"
#include "ui/plans/document/plan_keeper.h"
#include "ui/plans/source/code_editor.h"
#include "ui/session/places.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QSignalSpy>

#include <csignal>

using namespace assay;
using test::PlanEditorDriver;

namespace {

constexpr std::string_view editAndDie = "--edit-and-die";

Plan exampleNamed(const std::string& name)
{
    Plan plan = test::examplePlan();
    plan.name = name;
    return plan;
}

void editAndBeKilled(const Path& home)
{
    PlanEditorDriver user(home);
    user.start({test::examplePlan()});
    user.fill("Knobs/Timeout (s)", "3");
    std::raise(SIGKILL);
}

void replaceInJson(PlanEditorDriver& user, const QString& before, const QString& after)
{
    ui::CodeEditor& json = user.showSource("plan.json");
    json.setFocus();
    QApplication::clipboard()->setText(json.text().replace(before, after));
    user.press(QKeySequence::SelectAll);
    user.press(QKeySequence::Paste);
}

void answerFileDialog(PlanEditorDriver& user, const Path& path)
{
    auto* name = user.find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
    name->setText(ui::pathText(path));
    QTest::keyClick(name, Qt::Key_Return);
    user.settle();
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyEditsAndAsManyUndosGiveTheFirstPlanBackAndEachVersionIsStoredWhole()
    {
        PlanEditorDriver user;
        user.start({test::planCalling({"tree_parse", "tree_print", "tree_free"})},
                   test::sampleApi());
        ui::PlanDocument& document = user.document();
        for (unsigned seed = 1; seed <= 4; ++seed) {
            std::mt19937 random(seed);
            std::vector<Plan> versions{user.plan()};
            while (versions.size() <= 15) {
                document.change("Edit", test::randomlyEdited(user.plan(), random));
                if (user.plan() == versions.back())
                    continue;
                versions.push_back(user.plan());
                QVERIFY2(user.storedPlan() == user.plan(), planToJson(user.plan()).c_str());
                inspectEveryPart(document);
            }
            for (; versions.size() > 1; versions.pop_back()) {
                QVERIFY(user.plan() == versions.back());
                user.trigger("edit.undo");
            }
            QVERIFY(!document.undoStack().canUndo());
            QVERIFY(user.plan() == versions.front() && user.storedPlan() == versions.front());
        }
    }

    void aPlanThatIsWrongInEveryWayOpensAndShowsItsProblems()
    {
        PlanEditorDriver user;
        user.start({test::wrongPlan()});
        inspectEveryPart(user.document());
        QVERIFY(user.problems().size() > 1);
        QVERIFY(user.storedPlan() == user.plan());
    }

    void ofEditsInQuickSuccessionOnlyTheLastIsAnswered()
    {
        ui::PlanDocument document(test::examplePlan(), wireBackends());
        QSignalSpy answers(&document, &ui::PlanDocument::reviewed);
        for (const char* step : {"free", "free_text", "count"})
            document.change("Delete", {edit::Remove{test::stepAt(step)}});
        QVERIFY(!document.isReviewed());
        QTRY_VERIFY(document.isReviewed());
        QCOMPARE(answers.count(), 1);
        QVERIFY(document.review().gates == validate(document.plan()));
    }

    void eachPlanKeepsItsOwnHistory()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one"), exampleNamed("two")});
        user.fill("Knobs/Timeout (s)", "3");
        user.clickPlan("two");
        QVERIFY(!user.document().undoStack().canUndo());
        user.clickPlan("one");
        QCOMPARE(user.plan().knobs.timeoutSeconds, 3);
        user.keys("Ctrl+Z");
        QVERIFY(user.storedPlan() == exampleNamed("one"));
    }

    void theLastEditIsThereAfterAKill()
    {
        const ScratchFolder home;
        const std::string program = QCoreApplication::applicationFilePath().toStdString();
        test::Spawned editor({program, std::string(editAndDie), home.path()});
        QCOMPARE(editor.wait().exitCode, 128 + SIGKILL);

        PlanEditorDriver user(home.path());
        user.session().openProject(home / "project", OpenMode::Existing);
        user.settleEdits();
        QCOMPARE(user.plan().knobs.timeoutSeconds, 3);
    }

    void whatIsHalfTypedWhenTheWindowClosesIsSaved()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.field("Plan/Notes").setFocus();
        user.type("to be continued");
        user.restart();
        user.session().openProject(user.home() / "project", OpenMode::Existing);
        user.settleEdits();
        QVERIFY(user.plan().notes == "to be continued");
    }

    void aFailedSaveIsShownAndLosesNothingAndCertifiesNothing()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one"), exampleNamed("two")});
        user.document().change("An edit that the project refuses", exampleNamed("two"));
        user.settleEdits();
        QVERIFY(user.shows("is not saved"));
        const Path copy = *std::filesystem::directory_iterator(ui::dataFolder() / "unsaved");
        QVERIFY(readPlanFile(copy) == user.plan());

        user.fill("Knobs/Timeout (s)", "3");
        user.keys("Ctrl+Shift+R");
        QVERIFY(user.session().jobs().statuses().empty());
        user.clickPlan("two");
        user.clickPlan("one");
        QCOMPARE(user.plan().knobs.timeoutSeconds, 3);

        user.fill("Plan/Name", "three");
        QVERIFY(!user.shows("is not saved"));
        QVERIFY(user.storedPlan() == user.plan());
    }

    void aSaveThatFailsAfterItsProjectIsClosedLeavesACopyAndSaysSo()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one"), exampleNamed("two")});
        user.document().change("An edit that the project refuses", exampleNamed("two"));
        user.session().closeProject();
        user.settle();
        QVERIFY(user.shows("is not saved"));
        const Path copy = *std::filesystem::directory_iterator(ui::dataFolder() / "unsaved");
        QVERIFY(readPlanFile(copy) == exampleNamed("two"));
    }

    void aNewPlanThatArrivesLateIsNotOpenedInAClosedProject()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.window().registry().find("plan.new")->trigger();
        user.session().closeProject();
        user.settle();
        QVERIFY(!user.document().findChild<ui::PlanKeeper*>()->isOpening());
    }

    void aNameThatIsTakenIsRefusedInTheInspectorAndInJson()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one"), exampleNamed("two")});
        user.fill("Plan/Name", "two");
        QVERIFY(user.shows("already has a plan named two"));

        replaceInJson(user, R"("name": "one")", R"("name": "two")");
        QTRY_VERIFY(user.shows("Not applied. This target already has a plan named two"));
        QCOMPARE(user.document().undoStack().count(), 0);
    }

    void jsonTypedJustBeforeAnotherPlanIsPickedGoesToItsOwnPlan()
    {
        PlanEditorDriver user;
        const auto ids = user.start({exampleNamed("one"), exampleNamed("two")});
        replaceInJson(user, R"("name": "one")", R"("name": "three")");
        user.clickPlan("two");
        QVERIFY(user.plan() == exampleNamed("two"));
        QVERIFY(user.session().project()->plan(ids[0])->plan == exampleNamed("three"));
    }

    void aPlanFileDroppedOnTheDrawingIsOpenedAndNotTriedAsAnInput()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one")});
        const Path file = user.home() / "two.plan.json";
        writeFile(file, planToJson(exampleNamed("two")));
        user.drop({file}, &user.canvas());
        QTRY_VERIFY(user.plan().name == "two");
    }

    void anUndoFromAnotherViewShowsThePlanThatItChanges()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one")});
        user.fill("Knobs/Timeout (s)", "3");
        user.showView("target");
        user.trigger("edit.undo");
        QCOMPARE(user.shownView(), "plans");
    }

    void whatAnotherProgramWritesArrivesAndCanBeUndone()
    {
        PlanEditorDriver user;
        const PlanId id = user.start({test::examplePlan()}).front();
        Plan theirs = user.plan();
        theirs.notes = "theirs";
        wireBackends()
            .openProject(user.home() / "project", OpenMode::Existing)
            ->updatePlan(id, {theirs, validate(theirs)});
        QTRY_VERIFY_WITH_TIMEOUT(user.plan() == theirs, test::patience);
        user.keys("Ctrl+Z");
        QVERIFY(user.storedPlan() == test::examplePlan());
    }

    void thePlanAndItsHarnessAreWrittenWhereTheUserSays()
    {
        PlanEditorDriver user;
        user.start({exampleNamed("one")});
        user.trigger("plan.saveAs");
        answerFileDialog(user, user.home() / "mine.json");
        QVERIFY(readPlanFile(user.home() / "mine.json") == user.plan());

        user.trigger("plan.export");
        answerFileDialog(user, user.home());
        QVERIFY(readText(user.home() / "one/harness.c") ==
                user.document().review().emitted->harness.text);

        user.click("Export the drawing");
        answerFileDialog(user, user.home() / "R&D.bmp");
        QVERIFY(user.shows("R&D.bmp"));
        user.click("Export the drawing");
        answerFileDialog(user, user.home() / "one.svg");
        QVERIFY(user.shows("The drawing is saved as ~/one.svg"));
    }

private:
    // Whatever the edits made, the inspector must be able to show it.
    static void inspectEveryPart(ui::PlanDocument& document)
    {
        const Plan plan = document.plan();
        for (const Step* step : allSteps(plan.body))
            document.select({test::stepAt(step->id)});
        for (const Resource& resource : plan.resources)
            document.select({{PlaceKind::Resource, resource.id}});
        for (const auto& [key, function] : plan.functions)
            document.select({{PlaceKind::Function, key}});
    }
};

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc == 3 && argv[1] == editAndDie)
        editAndBeKilled(argv[2]);
    DocumentTest tests;
    return QTest::qExec(&tests, argc, argv);
}

#include "document_test.moc"
