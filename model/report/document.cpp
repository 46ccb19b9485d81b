#include "model/report/document.h"

#include "model/text/printable.h"
#include "model/verdict/wording.h"

#include <sstream>

namespace assay::doc {
namespace {

constexpr std::size_t tabWidth = 4;

void collectTables(const Blocks& blocks, std::vector<Table>& tables)
{
    for (const Block& block : blocks) {
        if (const auto* table = std::get_if<Table>(&block); table && !table->key.empty())
            tables.push_back(*table);
        else if (const auto* panel = std::get_if<Panel>(&block))
            collectTables(panel->blocks, tables);
    }
}

std::string withoutTabs(std::string line)
{
    for (std::size_t at = line.find('\t'); at != std::string::npos; at = line.find('\t', at))
        line.replace(at, 1, tabWidth - at % tabWidth, ' ');
    return line;
}

} // namespace

Phrase::Phrase(Message said, Style set) : words(std::move(said)), style(set) {}

Phrase::Phrase(std::string_view said, Style set) : Phrase(asArgument(said), set) {}

Phrase marked(Outcome outcome)
{
    return marked(outcome, wording::of(outcome));
}

Phrase marked(Outcome outcome, Message words)
{
    Phrase phrase(std::move(words));
    phrase.mark = outcome;
    return phrase;
}

Phrase code(std::string_view words)
{
    return {words, Style::Code};
}

std::string textOf(const Message& message)
{
    return printable(inWords(message));
}

std::vector<std::string> linesOf(const Listing& listing)
{
    std::vector<std::string> lines;
    std::istringstream stream(listing.text);
    for (std::string line; std::getline(stream, line);) {
        if (line.ends_with('\r'))
            line.pop_back();
        lines.push_back(printable(withoutTabs(line)));
    }
    return lines;
}

std::string_view shapeOf(Outcome outcome)
{
    return words("✓", "✗", "○", "–").at(static_cast<std::size_t>(outcome));
}

bool hasTitles(const Table& table)
{
    return std::ranges::any_of(table.columns,
                               [](const Column& column) { return !column.title.empty(); });
}

std::vector<Table> tablesOf(const Document& document)
{
    std::vector<Table> tables;
    collectTables(document.blocks, tables);
    return tables;
}

} // namespace assay::doc
