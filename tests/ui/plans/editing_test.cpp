#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/support/plan_builder.h"
#include "tests/support/plans_to_draw.h"
#include "tests/support/sample_api.h"
#include "tests/ui/support/inspection.h"
#include "tests/ui/support/plan_editor_driver.h"
#include "ui/plans/palette/prototype.h"
#include "ui/plans/source/code_editor.h"
#include "ui/plans/trial/hex_view.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QLineEdit>
#include <QMenu>
#include <QTableWidget>
#include <QTreeWidget>

using namespace assay;
using test::Defect;
using test::PlanEditorDriver;
using test::stepAt;

namespace {

Api exampleApi()
{
    Api api;
    for (const auto& [symbol, function] : test::examplePlan().functions)
        api.functions.push_back({function});
    return api;
}

Plan planGivingBytesToACString()
{
    Plan plan = test::examplePlan(Defect::Repaired);
    Function parse = plan.functions.extract("miniconf_parse_buffer").mapped();
    parse.symbol = "miniconf_parse";
    parse.parameters.pop_back();
    parse.contract.facts.front() = {claim::Has{"bytes", Property::NulTerminated}};
    plan.functions[parse.symbol] = parse;
    plan.body.front() = test::CallBuilder("parse", parse, {value::Input{"input"}}).binds("conf");
    return plan;
}

QStringList calledBy(const Plan& plan)
{
    QStringList symbols;
    for (const Step* step : plan.calls())
        symbols << ui::toQString(step->call()->function);
    return symbols;
}

QString rowsOf(const QTreeWidget& list)
{
    QString text;
    for (int row = 0; row < list.topLevelItemCount(); ++row)
        text += list.topLevelItem(row)->text(0) + ' ' + list.topLevelItem(row)->text(1) + '\n';
    return text;
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aViolationIsFixedAndCertifiedAndUndoMakesTheCertificateStale()
    {
        PlanEditorDriver user;
        const Path file = user.home() / "broken plan.json";
        writeFile(file, planToJson(planGivingBytesToACString()));
        test::checkFixCertifyAndUndo(user, file, stepAt("parse", "bytes"));
    }

    void aWorkingPlanIsBuiltFromAnEmptyOneWithTheKeyboard()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan(Defect::Repaired)}, exampleApi());
        user.keys("Ctrl+Shift+N");
        QVERIFY(user.plan().body.empty());
        QVERIFY(isBlocked(user.document().review().gates));

        user.addCall("parse_buffer");
        QCOMPARE(user.problems().value(0), "S1 Lifetime");
        user.addCall("count");
        user.keys("Alt+Return");
        QCOMPARE(calledBy(user.plan()),
                 QStringList({"miniconf_parse_buffer", "miniconf_count", "miniconf_free"}));
        QCOMPARE(user.problems(), QStringList());

        user.certifyBriefly();
        QCOMPARE(user.certificateState(), "Certified");
        QVERIFY(user.session().project()->standing(*user.document().id())->edges > 8);
    }

    void thePaletteListsWhatFitsTheSelectedResourceFirst()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()}, exampleApi());
        user.clickPlace({PlaceKind::Resource, "text"});
        user.press(QKeySequence("Ctrl+Shift+A"));
        const auto& list = user.find<QTreeWidget>("Functions to call");
        QCOMPARE(list.topLevelItem(0)->text(2), "fits the selection");
        QCOMPARE(list.topLevelItem(list.topLevelItemCount() - 1)->text(2), "");
        QTest::keyClick(&user.find<QLineEdit>("Find a function"), Qt::Key_Down);
        QCOMPARE(list.currentIndex().row(), 1);
        QTest::keyClick(&user.find<QLineEdit>("Find a function"), Qt::Key_Escape);
        QCOMPARE(user.document().undoStack().count(), 0);
    }

    void aFunctionThatTheApiLacksIsCalledByItsPrototype()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()}, exampleApi());
        for (const char* wrong : {"int f(unsigned int)", "f(int a)", "int f(int a, int a)"})
            QVERIFY2(!ui::readPrototype(wrong, {}), wrong);
        user.addCall("unsigned long hidden(const char* text, unsigned int flags, ...);");
        QVERIFY(calledBy(user.plan()).contains("hidden"));
        QCOMPARE(ui::toQString(signatureOf(*user.plan().function("hidden"))),
                 "unsigned long hidden(const char *text, unsigned int flags, ...)");

        user.toggle("Contract/Edit the Declaration");
        user.fill("Declaration/Throws", "one, other");
        QCOMPARE(user.storedPlan().function("hidden")->declaredExceptions.size(), 2U);
    }

    void theLibrarysVersionCommitAndSourceFlagsAreEditedInTheInspector()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.fill("Library/Version", "1.2");
        user.fill("Library/Commit", "abc");
        user.fill("Library/Source flags", "'a b.c' -DX=1 -w");
        const Target target = user.storedPlan().target;
        QVERIFY(target.version == "1.2" && target.commit == "abc");
        QVERIFY((target.sourceFlags.at("a b.c") == std::vector<std::string>{"-DX=1", "-w"}));
    }

    void aCallIsGuardedByAResourceThatItDoesNotTake()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.clickPlace(stepAt("count"));
        user.toggle("Lifetime/Add a Guard…");
        user.find<QMenu>().actions().front()->trigger();
        QVERIFY(user.plan().step("count")->call()->guards.back() == "text");
    }

    void stepsAreCopiedMovedWrappedAndDeletedByKeys()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        const Plan first = user.plan();
        user.clickPlace(stepAt("count"));
        user.keys("Ctrl+C");
        user.keys("Ctrl+V");
        QCOMPARE(calledBy(user.plan()).count("miniconf_count"), 2);
        user.keys("Alt+Down");
        QCOMPARE(calledBy(user.plan()).at(3), "miniconf_count");
        user.keys("Ctrl+L");
        user.fill("Loop/Most turns", "7");
        QCOMPARE(std::get<Loop>(user.plan().body.at(3).action).maxTurns, 7);
        user.keys("Ctrl+G");
        user.keys("Del");
        QVERIFY(user.plan() == first);

        QApplication::clipboard()->setText("not a plan");
        user.keys("Ctrl+V");
        QVERIFY(user.shows("the clipboard"));
        QVERIFY(user.plan() == first);
    }

    void everyKindOfPartCanBeAddedAndIsThenInspected()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        const std::map<QString, QString> fields{{"loop", "Loop/Most turns"},
                                                {"choice", "Choice/Test"},
                                                {"exit", "Exit/Leaves the"},
                                                {"assignment", "Assignment/Field"},
                                                {"slice", "Slice/Kind"},
                                                {"resource", "Resource/Storage"},
                                                {"scratch", "Scratch/Capacity"},
                                                {"raw", "Raw C/Code"},
                                                {"optional", "Choice/One input in"},
                                                {"attempt", "Attempt/Catches"},
                                                {"put", "Put/Variable"},
                                                {"advance", "Advance/Piece"},
                                                {"stub", "Stub/Use"}};
        for (const auto& [kind, key] : fields) {
            user.trigger("add." + kind);
            user.settleEdits();
            QVERIFY(user.field(key).isVisible());
            QCOMPARE(test::unnamedControls(user.window()), QStringList());
        }
        user.document().select({});
        QVERIFY(user.storedPlan() == user.plan());
    }

    void anArgumentTakesFlagsWithCompletionFromTheApi()
    {
        Api api = test::sampleApi();
        api.macros = {{"TREE_DEEP", 1}, {"TREE_WIDE", 2}};
        const Plan plan = test::planCalling({"tree_parse", "tree_depth", "tree_free"});
        const std::string step = plan.body.at(1).id;
        PlanEditorDriver user;
        user.start({plan}, api);
        user.clickPlace(stepAt(step));
        user.pick("Call/limit", "Flags, by input");

        auto& flags = dynamic_cast<QLineEdit&>(user.field("Call/limit/Flags"));
        flags.setFocus();
        flags.selectAll();
        QTest::keyClicks(&flags, "TREE_DEEP, wid");
        QCOMPARE(flags.text(), "TREE_DEEP, wid");
        QCOMPARE(flags.completer()->completionCount(), 1);
        QTest::keyClick(flags.completer()->popup(), Qt::Key_Down);
        QTest::keyClick(flags.completer()->popup(), Qt::Key_Return);
        user.settleEdits();
        QCOMPARE(flags.text(), "TREE_DEEP, TREE_WIDE");

        const auto chosen =
            std::get<value::Flags>(user.plan().step(step)->call()->argument("limit")->value);
        QVERIFY((chosen.flags == std::vector<std::string>{"TREE_DEEP", "TREE_WIDE"}));
        QVERIFY(user.plan().slice(chosen.slice)->fixedWidth());
        QVERIFY(flags.hasFocus());
        user.keys("Ctrl+Z");
        user.keys("Ctrl+Z");
        QVERIFY(user.plan() == plan);
    }

    void aValueThatMakesNoSenseIsRefusedWithTheReason()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.fill("Knobs/Timeout (s)", "-3");
        QVERIFY(user.shows("Give a whole number"));
        user.clickPlace({PlaceKind::Resource, "conf"});
        user.fill("Resource/Name", "text");
        QVERIFY(user.shows("already has something named text"));
        QCOMPARE(user.document().undoStack().count(), 0);

        user.fill("Resource/Name", "settings");
        QVERIFY(user.plan().step("parse")->call()->binds == "settings");
    }

    void whatIsHalfTypedGoesToThePartThatItWasTypedFor()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.clickPlace({PlaceKind::Resource, "conf"});
        user.keys("F2");
        user.type("settings");
        user.document().select({{PlaceKind::Resource, "text"}});
        user.clickPlace(stepAt("count"));
        QVERIFY(user.plan().resource("settings") && user.plan().resource("text"));
    }

    void droppingAGuardRaisesAProblemThatLeadsBackToItsPlace()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.clickPlace(stepAt("count"));
        user.toggle("Lifetime/Only if conf was created");
        user.keys("Esc");
        auto& problems = user.find<QTableWidget>("Problems");
        user.clickRow(problems, problems.model()->index(0, 1));
        QVERIFY(user.document().currentPlace().id == "count");
        user.keys("Alt+Return");
        QCOMPARE(user.problems(), QStringList());
    }

    void anOverriddenContractIsRecordedAsTheUsers()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.clickPlace(stepAt("parse"));
        user.toggle("Contract/State a Fact…");
        const Claim claim = claim::Has{"bytes", Property::NulTerminated};
        for (QAction* action : user.find<QMenu>().findChildren<QAction*>()) {
            if (action->text() == ui::translated(describe(claim)))
                action->trigger();
        }
        user.find<QMenu>().close();
        user.settleEdits();
        const Fact* fact = user.plan().function("miniconf_parse_buffer")->contract.find(claim);
        QVERIFY(fact && fact->source == FactSource::User);
        QCOMPARE(user.problems().value(0), "S2 Contract");
        user.click("Remove: " + ui::translated(describe(claim)));
        QVERIFY(!user.plan().function("miniconf_parse_buffer")->contract.find(claim));
    }

    void aCallShowsItsLinesAndALineSelectsItsCall()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        user.clickPlace(stepAt("count"));
        ui::CodeEditor& source = user.showSource("harness.c");
        const QStringList lines = source.text().split('\n');
        const auto marked = source.highlightedLines();
        QVERIFY(std::ranges::any_of(
            marked, [&](int line) { return lines.at(line - 1).contains("miniconf_count("); }));

        const auto parseLine = lines.indexOf(QRegularExpression(".*= miniconf_parse_buffer.*")) + 1;
        source.scrollToTop(static_cast<int>(parseLine));
        source.setFocus();
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {},
                          source.pointOf(static_cast<int>(parseLine)));
        QTRY_VERIFY(user.document().currentPlace().id == "parse");
    }

    void aCallOpensItsDeclarationInTheHeader()
    {
        const Path header = Path(test::exampleTarget().includeDirs.front()) / "miniconf.h";
        const QStringList lines = ui::toQString(readText(header)).split('\n');
        const auto line =
            static_cast<int>(lines.indexOf(QRegularExpression("size_t miniconf_count.*")) + 1);
        Api api;
        api.functions = {{*test::examplePlan().function("miniconf_count"), {header, line}}};
        PlanEditorDriver user;
        user.start({test::examplePlan()}, api);
        user.clickPlace(stepAt("count"));
        user.keys("F12");
        const auto& shown = user.find<ui::CodeEditor>("Header");
        QVERIFY(shown.text().contains("The number of settings"));
        QVERIFY(shown.highlightedLines() == std::vector{line});
    }

    void malformedJsonIsMarkedAndLosesNeitherThePlanNorTheText()
    {
        Plan other = test::examplePlan();
        other.name = "other";
        PlanEditorDriver user;
        user.start({test::examplePlan(), other});
        const Plan good = user.plan();
        ui::CodeEditor& json = user.showSource("plan.json");
        json.setFocus();
        user.press(QKeySequence("Ctrl+Home"));
        user.press(Qt::Key_Down);
        user.type("\"notes\": \"half");
        QTRY_COMPARE(json.errorLine().value_or(0), 2);
        QVERIFY(user.shows("Not applied"));
        QVERIFY(user.plan() == good && user.storedPlan() == good);

        user.clickPlan("other");
        QVERIFY(!json.errorLine());
        user.clickPlan("miniconf_parse_buffer");
        QVERIFY(json.text().contains("\"notes\": \"half"));

        json.setFocus();
        user.press(QKeySequence("Ctrl+Home"));
        user.press(Qt::Key_Down);
        for (int moved = 0; moved < 14; ++moved)
            user.press(Qt::Key_Right);
        user.type(" done\",");
        QTRY_VERIFY(user.plan().notes == "half done");
        QVERIFY(!json.errorLine());
    }

    void noTextInTheJsonPaneHarmsThePlan()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        const Plan good = user.plan();
        ui::CodeEditor& json = user.showSource("plan.json");
        const QString text = json.text();
        for (const QString& wrong :
             {QString(" "), QString("[]"), QString(50'000, '['), text.left(300),
              QString(text).replace("\"body\": [", "\"body\": [7, ")}) {
            json.setFocus();
            QApplication::clipboard()->setText(wrong);
            user.press(QKeySequence::SelectAll);
            user.press(QKeySequence::Paste);
            QTRY_VERIFY(json.errorLine());
            QVERIFY(user.plan() == good);
            user.click("Discard");
            QCOMPARE(json.text(), text);
        }
    }

    void aDroppedInputShowsItsBytesItsCallsAndItsFault()
    {
        PlanEditorDriver user;
        user.start({test::examplePlan()});
        const auto tryInput = [&](std::string_view bytes) {
            writeFile(user.home() / "an input", bytes);
            user.drop({user.home() / "an input"}, &user.canvas());
            user.waitForJobs();
            return rowsOf(user.find<QTreeWidget>("Trace of the input"));
        };
        const QString trace = tryInput("a = 1\nb = 2\n");
        QVERIFY2(trace.contains("bytes 0 to 11") && trace.contains("length = 12"),
                 qPrintable(trace));
        QVERIFY2(trace.contains(QRegularExpression("miniconf_count.* = 2\n")), qPrintable(trace));
        auto& hex = user.find<ui::HexView>();
        QTest::mouseClick(hex.viewport(), Qt::LeftButton, {}, hex.cellOf(3).center());
        QVERIFY((user.document().currentPlace() == Place{PlaceKind::Slice, "input"}));

        QVERIFY(tryInput(test::exampleCrashingInput).contains("faulted"));
        QVERIFY(user.shows("heap-buffer-overflow in unescaped"));
        user.pick("Slice/Kind", "cstring");
        QVERIFY(user.shows("Not run on this version"));
    }

    void stubsOriginsLimitsAndAttemptsAreEditedInTheInspector()
    {
        PlanEditorDriver user;
        user.start({test::feedingPlan()});
        user.document().select({{PlaceKind::Stub, "on_read"}});
        user.pick("Stub/Use", "observe");
        user.fill("Stub/Name", "on_event");
        QCOMPARE(user.plan().stub("on_event")->use, CallbackUse::Observe);
        QVERIFY(user.plan().stub("on_event")->source.empty());

        user.document().select({stepAt("hook")});
        user.toggle("Lifetime/Only once in a process");
        QVERIFY(!user.plan().step("hook")->call()->once);
        user.document().select({stepAt("guarded")});
        user.fill("Attempt/Catches", "doc::Bad");
        QCOMPARE(std::get<Attempt>(user.plan().step("guarded")->action).catches.at(0), "doc::Bad");
        user.document().select({stepAt("pieces")});
        user.pick("Loop/Turns", "length of text");
        QVERIFY(std::get<Loop>(user.plan().step("pieces")->action).turns ==
                Value(value::LengthOf{"text"}));

        user.document().select({{PlaceKind::Slice, "piece"}});
        user.pick("Slice/Taken from", "sample");
        user.field("Slice/Samples").setFocus();
        user.press(QKeySequence::SelectAll);
        user.type("a\\x00\\xff");
        user.document().select({});
        user.settleEdits();
        QCOMPARE(user.plan().slice("piece")->samples.at(0), std::string("a\0\xff", 3));
        QCOMPARE(user.plan().slice("piece")->salt, 3U);
        QVERIFY(user.storedPlan() == user.plan());
    }

    void aCxxPlansSourceIsNamedForItsLanguage()
    {
        Plan plan = test::examplePlan();
        plan.target.language = Language::Cxx;
        PlanEditorDriver user;
        user.start({plan});
        QCOMPARE(user.find<QTabWidget>("Source").tabText(0), "harness.cc");
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
