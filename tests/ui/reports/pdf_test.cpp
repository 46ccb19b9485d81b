#include "model/file/files.h"
#include "tests/support/hostile_names.h"
#include "tests/support/spawned.h"
#include "ui/reports/pdf.h"
#include "ui/theme/wording.h"

#include <QTest>

using namespace assay;
using namespace assay::doc;

namespace {

QString readBack(const Document& document)
{
    const ScratchFolder folder;
    writeFile(folder / "in.pdf", ui::pdfOf(document));
    test::Spawned({"pdftotext", "-raw", folder / "in.pdf", folder / "out.txt"}).wait();
    return ui::toQString(readText(folder / "out.txt"));
}

} // namespace

class PdfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNameStaysText()
    {
        for (const std::string_view name : test::hostileNames) {
            const Message said = asArgument(name);
            const Table table{.columns = {{said}}, .rows = {{said}}};
            const QString text =
                readBack({verbatim("Title"),
                          {},
                          {Heading{said}, Paragraph{{said}}, List{{{said}}},
                           Listing{std::string(name)}, Panel{said, Outcome::Pass, {table}}}});
            QCOMPARE(text.count(ui::toQString(name)), 7);
        }
    }

    void aLongTableLosesNoRowAndHasItsTitlesOnEveryPage()
    {
        Table table{.columns = {{verbatim("Mutant")}, {verbatim("Digest")}}};
        for (int row = 0; row < 120; ++row)
            table.rows.push_back(
                {verbatim("row" + std::to_string(row) + "x"), marked(Outcome::Fail)});
        const QString text = readBack({verbatim("Title"), {}, {table}});
        for (int row = 0; row < 120; ++row)
            QCOMPARE(text.count(QString("row%1x").arg(row)), 1);
        QVERIFY(text.count('\f') > 1);
        QCOMPARE(text.count("Mutant"), text.count('\f'));
    }

    void aLongLineOfCodeIsWrappedAndNotCut()
    {
        const std::string line = std::string(400, 'z');
        QCOMPARE(readBack({verbatim("Title"), {}, {Listing{line}}}).count('z'), 400);
    }
};

QTEST_MAIN(PdfTest)
#include "pdf_test.moc"
