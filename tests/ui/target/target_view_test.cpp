#include "tests/support/example_library.h"
#include "tests/support/plan_builder.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/target/advice_page.h"
#include "ui/target/function_table.h"
#include "ui/target/target_dialog.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTabBar>
#include <QTableView>
#include <QTreeWidget>

using namespace assay;
using namespace assay::test;

namespace {

Api sampleApi()
{
    ApiFunction parse{function("int", "doc_parse", {{"const char *", "text"}}, Role::Consume)};
    parse.function.contract.facts = {
        {claim::Has{"text", Property::NonNull}, FactSource::Guessed},
        {claim::Has{"text", Property::NulTerminated}, FactSource::Inferred, {{"/src/doc.c", 42}}}};
    parse.documentation = "Reads <b>text</b>.";
    parse.reach = 90;
    ApiFunction hook{function("void", "doc_hook", {}, Role::Consume)};
    hook.uncallable = verbatim("It takes a callback.");
    ApiFunction version{function("int", "doc_version", {}, Role::Query)};
    version.reach = 1;
    return {{parse, hook, version}};
}

QStringList namesIn(const QTableView& table)
{
    QStringList names;
    for (int row = 0; row < table.model()->rowCount(); ++row)
        names << table.model()->index(row, 0).data().toString();
    return names;
}

void clickHeader(const QTableView& table, int column)
{
    const QHeaderView& header = *table.horizontalHeader();
    const int middle = header.sectionViewportPosition(column) + header.sectionSize(column) / 2;
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {middle, header.height() / 2});
}

} // namespace

class TargetViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFunctionShowsEachContractWithItsSourceOrWhyItCannotBeCalled()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()}, sampleApi());
        QTRY_VERIFY(driver.shows("inferred from the body, doc.c:42"));
        QVERIFY(driver.shows("guessed from names and types"));
        QVERIFY(driver.shows("Reads <b>text</b>."));

        auto& table = driver.find<QTableView>("Functions");
        driver.clickRow(table, rowWith(table, "doc_hook"));
        QTRY_VERIFY(driver.shows("It takes a callback."));
    }

    void theTableFiltersAndSortsWithUnmeasuredRowsLast()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()}, sampleApi());
        auto& table = driver.find<QTableView>("Functions");

        clickHeader(table, ui::FunctionTable::Reach);
        QCOMPARE(namesIn(table).join(' '), "doc_version doc_parse doc_hook");
        clickHeader(table, ui::FunctionTable::Reach);
        QCOMPARE(namesIn(table).join(' '), "doc_parse doc_version doc_hook");

        driver.find<QLineEdit>("Filter functions").setFocus();
        driver.type("VERS");
        QCOMPARE(namesIn(table).join(' '), "doc_version");
        driver.type("x");
        QTRY_VERIFY(driver.shows("No function matches"));
        driver.press(Qt::Key_Escape);
        QCOMPARE(namesIn(table).size(), 3);
    }

    void theMachineIsCheckedOnlyWhenItsPageIsOpened()
    {
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()});
        QVERIFY(driver.session().jobs().statuses().empty());

        auto& tabs = driver.find<QTabBar>("Target pages");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tabs.count() - 1).center());
        driver.waitForJobs();
        QTRY_VERIFY(driver.shows("This machine can certify harnesses"));
    }

    void theDialogSaysWhatIsWrongAndStaysOpen()
    {
        WorkbenchDriver driver;
        driver.press(QKeySequence::New);
        driver.click("Propose plans");
        QTRY_VERIFY(driver.shows("Name at least one public header."));

        driver.find<QLineEdit>("Headers").setFocus();
        driver.type("~/absent.h");
        driver.press(QKeySequence("Alt+D"));
        driver.type("GOOD=1 2BAD");
        driver.press(Qt::Key_Return);
        QTRY_VERIFY(driver.shows("~/absent.h does not exist."));
        QVERIFY(driver.shows("Write “2BAD” as NAME"));
        QVERIFY(!driver.session().project());
    }

    void aDroppedFolderFillsInItsPublicHeaderSourcesAndCompileCommands()
    {
        WorkbenchDriver driver;
        const Path library = driver.home() / "it's doc-1.2";
        for (const char* file : {"doc.h", "private.h", "doc.c", "build/compile_commands.json"})
            writeFile(library / file, "");

        driver.drop({library});

        const TargetRequest expected{.headers = {library / "doc.h"},
                                     .sources = {library},
                                     .compileCommands = library / "build/compile_commands.json"};
        QVERIFY(driver.find<ui::TargetDialog>().request() == expected);
        QCOMPARE(driver.find<ui::TargetDialog>().projectFolder(), driver.home() / "Assay/doc");
    }

    void overloadsHaveARowEachWithTheirParameters()
    {
        Api api;
        for (const std::string& type : std::vector<std::string>{"int", "double"}) {
            Function set =
                function("void", "Node::set", {{"Node *", "self"}, {type, "to"}}, Role::Consume);
            set.form = CallForm::Method;
            set.overload = "(" + type + ")";
            api.functions.push_back({set});
        }
        WorkbenchDriver driver;
        driver.openProjectWith({examplePlan()}, api);
        QCOMPARE(namesIn(driver.find<QTableView>("Functions")).join(' '),
                 "Node::set(int to) Node::set(double to)");
        Q_EMIT driver.session().navigation().functionRequested("Node::set(double)");
        QTRY_VERIFY(driver.shows("void Node::set(double to)"));
    }

    void aProjectFolderIsImportedAndItsEntryPointsAndAProgramsLibrariesAreRanked()
    {
        WorkbenchDriver driver;
        const Path folder = driver.home() / "doc";
        writeFile(folder / "doc.h", "int doc_version(void);\nint doc_parse(const char *text);\n");
        writeFile(
            folder / "doc.c",
            "#include \"doc.h\"\nint doc_version(void) { return 1; }\n"
            "int doc_parse(const char *text) { int n = 0; while (text[n]) n++; return n; }\n");
        writeFile(folder / "Makefile", "libdoc.a: doc.o\n\tar rcs libdoc.a doc.o\n");
        driver.press(QKeySequence::New);
        driver.find<QLineEdit>("Import from").setFocus();
        QVERIFY(driver.shows("runs the project's build scripts"));
        driver.type("~/doc");
        driver.click("Propose plans");
        QTRY_VERIFY_WITH_TIMEOUT(driver.session().api(), patience);
        driver.waitForJobs();
        QCOMPARE(driver.session().target()->request.projectFolder, folder.string());

        driver.showView("target");
        auto& tabs = driver.find<QTabBar>("Target pages");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        driver.click("Rank the entry points");
        driver.waitForJobs();
        auto& advice = driver.find<QTreeWidget>("Advice");
        QCOMPARE(advice.topLevelItem(0)->text(0), "doc_parse");
        QVERIFY(driver.shows("It takes bytes in text."));

        driver.find<ui::AdvicePage>().rankLibrariesOf(
            QCoreApplication::applicationFilePath().toStdString());
        driver.waitForJobs();
        QVERIFY(rowWith(advice, "libc.so.6").isValid());
        driver.find<ui::AdvicePage>().rankLibrariesOf(folder / "doc.c");
        driver.waitForJobs();
        QTRY_VERIFY(driver.shows("is not an ELF program"));
    }
};

QTEST_MAIN(TargetViewTest)
#include "target_view_test.moc"
