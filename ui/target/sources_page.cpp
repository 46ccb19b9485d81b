#include "ui/target/sources_page.h"

#include "engine/jvm/jvm_backends.h"
#include "model/file/shell_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/sheet.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct SourcesPage {
    Q_DECLARE_TR_FUNCTIONS(SourcesPage)
};

QString orNone(const QString& text)
{
    return text.isEmpty() ? SourcesPage::tr("none") : text;
}

QString pathLines(const std::vector<std::string>& paths)
{
    QStringList lines;
    for (const std::string& path : paths)
        lines << shortPath(path);
    return orNone(lines.join('\n'));
}

Card* makeSettings(const Target& target)
{
    auto* card = new Card(SourcesPage::tr("Headers and flags"));
    card->add(makeFacts(
        {
            {SourcesPage::tr("Language"), toQString(target.language.word())},
            {SourcesPage::tr("Version"), toQString(target.version)},
            {SourcesPage::tr("Commit"), toQString(target.commit)},
            {SourcesPage::tr("Public headers"), pathLines(target.publicHeaders)},
            {SourcesPage::tr("Include folders"), pathLines(target.includeDirs)},
            {SourcesPage::tr("Compiler flags"), orNone(toQString(shellLine(target.cflags)))},
            {SourcesPage::tr("Linked with"), orNone(toQString(shellLine(target.linkLibs)))},
            {SourcesPage::tr("Seeds"), pathLines(target.seedDirs)},
        },
        TextStyle::Code));
    return card;
}

Card* makeSources(const Target& target)
{
    constexpr int mostLines = 16;
    auto* card = new Card(SourcesPage::tr("Sources (%1)").arg(target.sources.size()));
    QStringList lines;
    for (const std::string& source : target.sources) {
        lines << shortPath(source);
        if (const auto own = target.sourceFlags.find(source); own != target.sourceFlags.end())
            lines.back() += "    " + toQString(shellLine(own->second));
    }
    if (lines.isEmpty())
        card->add(makeParagraph(
            SourcesPage::tr("None, so contracts cannot be inferred from bodies. Coverage is "
                            "counted in the blocks of its shared library, if it has one."),
            TextStyle::Muted));
    else
        card->add(makeCodeBox(lines.join('\n'), SourcesPage::tr("Sources"), mostLines));
    return card;
}

Card* makeClassPath(const Target& target)
{
    auto* card = new Card(SourcesPage::tr("Class path"));
    card->add(makeFacts({{SourcesPage::tr("Version"), toQString(target.version)},
                         {SourcesPage::tr("Library"), pathLines(target.sources)},
                         {SourcesPage::tr("Dependencies"), pathLines(target.linkLibs)},
                         {SourcesPage::tr("Classes"), target.publicHeaders.empty()
                                                          ? SourcesPage::tr("every public one")
                                                          : pathLines(target.publicHeaders)},
                         {SourcesPage::tr("Source roots"), pathLines(target.includeDirs)},
                         {SourcesPage::tr("Seeds"), pathLines(target.seedDirs)}},
                        TextStyle::Code));
    return card;
}

} // namespace

QLayout* makeSourcesPage(const Target& target)
{
    if (isJvm(target))
        return makeColumn({makeClassPath(target), nullptr}, spacing::wide);
    return makeColumn({makeSettings(target), makeSources(target), nullptr}, spacing::wide,
                      spacing::wide);
}

} // namespace assay::ui
