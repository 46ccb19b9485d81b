#include "model/message/message.h"
#include "model/message/texts/import.def"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QTest>
#include <QTextDocumentFragment>
#include <QTranslator>

using namespace assay;
using namespace assay::ui;

namespace {

// As WCAG 2 defines them.
double luminanceOf(const QColor& colour)
{
    const auto linear = [](double channel) {
        return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
           0.0722 * linear(colour.blueF());
}

double contrastOf(const QColor& ink, const QColor& paper)
{
    const auto [darker, lighter] = std::minmax({luminanceOf(ink), luminanceOf(paper)});
    return (lighter + 0.05) / (darker + 0.05);
}

class Shouting : public QTranslator {
public:
    QString translate(const char*, const char* english, const char*, int) const override
    {
        return QString(english).toUpper();
    }
};

} // namespace

class ThemeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyInkIsLegibleOnEveryPaperInBothThemes()
    {
        for (const bool dark : {false, true}) {
            for (int index = int(Colour::Text); index <= int(Colour::Preprocessor); ++index) {
                const auto ink = Colour(index);
                for (const QColor& paper :
                     {colour(Colour::Window, dark), wash(ink, dark), colour(Colour::Surface, dark),
                      colour(Colour::Raised, dark)})
                    QVERIFY2(contrastOf(colour(ink, dark), paper) >= 4.5,
                             qPrintable(colour(ink, dark).name() + " on " + paper.name()));
            }
        }
    }

    void noTwoLooksDifferByColourAlone()
    {
        std::vector<Look> looks{staleLook()};
        for (const Outcome outcome : allOf<Outcome>())
            looks.push_back(lookOf(outcome));
        for (const Severity severity : allOf<Severity>())
            looks.push_back(lookOf(severity));
        for (const CertificateVerdict verdict : allOf<CertificateVerdict>())
            looks.push_back(lookOf(verdict));

        QList<QImage> shapes{themedIcon("no such icon").pixmap(16).toImage()};
        for (const Look& look : looks) {
            const QImage shape = themedIcon(look.shape).pixmap(16).toImage();
            QVERIFY2(!shapes.contains(shape), qPrintable(look.label));
            shapes << shape;
        }
    }

    void iconsAndListenersFollowAChangeOfTheme()
    {
        applyTheme(ThemeChoice::Light);
        const QIcon square = themedIcon("stop");
        QObject listener;
        std::vector<bool> seen;
        onThemeChange(&listener, [&] { seen.push_back(isDarkTheme()); });

        applyTheme(ThemeChoice::Dark);
        QCOMPARE(square.pixmap(16).toImage().pixelColor(8, 8), colour(Colour::Text, true));
        applyTheme(ThemeChoice::System);
        QVERIFY((seen == std::vector{false, true, false}));
    }

    void iconsHaveAPixelForEachOfADenseScreen()
    {
        QCOMPARE(themedIcon("run").pixmap(QSize(16, 16), 2.0).size(), QSize(32, 32));
    }

    void aUsersMarkupStaysTextInATooltip()
    {
        const QString text = "<b>a</b> & <img src='b'>";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainTooltip(text)).toPlainText(), text);
    }

    void theEnginesMessagesGoThroughQtsTranslator()
    {
        QCOMPARE(gateLabel(Gate::S2), "S2 Contract");
        Shouting shouting;
        QCoreApplication::installTranslator(&shouting);
        QCOMPARE(gateLabel(Gate::S2), "S2 CONTRACT");
    }

    void anImportsAdviceNamesFieldsAndNoFlags()
    {
        for (const Message& advice :
             {text::importNoBuildSystem("doc"), text::importTooLarge("doc", 1, 2),
              text::importFailed("doc", "make"), text::importTimedOut("doc", "make", 1),
              text::importNoLibrary("doc", "make"), text::importUnknownLibrary("doc", "a", "b"),
              text::importNoHeader("doc", "a"), text::importOthers("doc")}) {
            const QString said = translated(advice);
            QVERIFY2(said.contains("doc") && !said.contains("--"), qPrintable(said));
        }
    }
};

QTEST_MAIN(ThemeTest)
#include "theme_test.moc"
