#include "app/cli/output/study_page.h"

namespace assay::cli {
namespace {

Span spanOf(const doc::Phrase& phrase)
{
    if (phrase.words.empty())
        return {std::string_view("-"), Tone::Faint};
    if (phrase.mark == Outcome::Fail || phrase.mark == Outcome::NotRun)
        return {phrase.words, phrase.mark == Outcome::Fail ? Tone::Bad : Tone::Caution};
    if (phrase.style == doc::Style::Strong)
        return {phrase.words, Tone::Strong};
    return {phrase.words, phrase.style == doc::Style::Faint ? Tone::Faint : Tone::Plain};
}

} // namespace

void addTable(Page& page, const TitledTable& titled)
{
    std::vector<Row> rows;
    for (const std::vector<doc::Phrase>& cells : titled.table.rows)
        std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), spanOf);
    page.heading(titled.title);
    page.table(titled.table.columns, std::move(rows), 2);
}

void addSection(Page& page, const StudySection& section)
{
    for (const doc::Phrase& conclusion : section.conclusions)
        page.paragraph(spanOf(conclusion));
    for (const TitledTable& table : section.tables)
        addTable(page, table);
}

Json conclusionsJson(const StudySection& section)
{
    return arrayOf(section.conclusions,
                   [](const doc::Phrase& conclusion) { return inWords(conclusion.words); });
}

} // namespace assay::cli
