#include "backends/reports/report_writers.h"
#include "model/match.h"
#include "model/text/characters.h"

#include <fmt/format.h>

#include <sstream>

namespace assay {
namespace {

using namespace doc;

bool isLetterOrDigit(char character)
{
    return character != '_' && isWordCharacter(character);
}

std::string trimmed(std::string text)
{
    text.erase(text.find_last_not_of(' ') + 1);
    return text.erase(0, text.find_first_not_of(' '));
}

// Whether this character, where it stands, could start a list, a rule, a link or emphasis.
bool couldBeMarkup(std::string_view text, std::size_t at)
{
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + 1);
    const bool followsNumber = at > 0 && before.find_first_not_of("0123456789") == before.npos;
    const bool endsListMarker = followsNumber && (after.empty() || after.starts_with(' '));
    switch (text[at]) {
    case '_':
        return before.empty() || after.empty() || !isLetterOrDigit(before.back()) ||
               !isLetterOrDigit(after.front());
    case '-':
    case '+':
    case '=':
        return before.empty();
    case '.':
        return endsListMarker || before.ends_with("www");
    case ')':
        return endsListMarker;
    case ':':
        return after.starts_with("//");
    default:
        return std::string_view("\\`*[]|~#$").find(text[at]) != std::string_view::npos;
    }
}

std::string escaped(std::string_view text)
{
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '<')
            safe += "&lt;";
        else if (text[at] == '>')
            safe += "&gt;";
        else if (text[at] == '&')
            safe += "&amp;";
        else
            safe += (couldBeMarkup(text, at) ? "\\" : "") + std::string(1, text[at]);
    }
    return safe;
}

std::string styled(const Phrase& phrase)
{
    const std::string text = trimmed(textOf(phrase.words));
    // Renderers disagree on what these mean inside backquotes.
    const bool fitsBackquotes = text.find_first_of("`|<>&\\") == std::string::npos;
    if (text.empty())
        return {};
    if (phrase.style == Style::Code && fitsBackquotes)
        return "`" + text + "`";
    return phrase.style == Style::Strong ? "**" + escaped(text) + "**" : escaped(text);
}

std::string phraseText(const Phrase& phrase)
{
    return phrase.mark ? fmt::format("{} {}", shapeOf(*phrase.mark), styled(phrase))
                       : styled(phrase);
}

std::string lineText(const Line& line)
{
    std::string text;
    for (const Phrase& phrase : line)
        text += (text.empty() ? "" : " ") + phraseText(phrase);
    return text + "\n";
}

std::string listText(const List& list)
{
    std::string text;
    for (const Line& item : list.items)
        text += "- " + lineText(item);
    return text;
}

std::string tableText(const Table& table)
{
    std::string titles = "|";
    std::string rule = "|";
    for (const Column& column : table.columns) {
        titles += " " + phraseText(column.title) + " |";
        rule += column.align == Align::Right ? "--:|" : "---|";
    }
    std::string text = titles + "\n" + rule + "\n";
    for (const std::vector<Phrase>& row : table.rows) {
        text += "|";
        for (const Phrase& cell : row)
            text += " " + (cell.words.empty() ? "–" : phraseText(cell)) + " |";
        text += "\n";
    }
    return text;
}

std::string listingText(const Listing& listing)
{
    std::string fence = "```";
    while (listing.text.find(fence) != std::string::npos)
        fence += '`';
    std::string text = fence;
    std::ranges::copy_if(listing.language, std::back_inserter(text), isWordCharacter);
    for (const std::string& line : linesOf(listing))
        text += "\n" + line;
    return text + "\n" + fence + "\n";
}

std::string headingText(const Phrase& title, int level)
{
    return std::string(static_cast<std::size_t>(level) + 1, '#') + " " + lineText({title});
}

std::string blocksText(const Blocks& blocks);

std::string panelText(const Panel& panel)
{
    const Phrase title = panel.mark ? marked(*panel.mark, panel.title) : panel.title;
    std::istringstream lines(headingText(title, 1) + blocksText(panel.blocks));
    std::string quoted;
    for (std::string line; std::getline(lines, line);)
        quoted += (line.empty() ? ">" : "> ") + line + "\n";
    return quoted;
}

std::string blocksText(const Blocks& blocks)
{
    std::string text;
    for (const Block& block : blocks) {
        text += "\n";
        text += match(
            block, [](const Heading& heading) { return headingText(heading.title, heading.level); },
            [](const Paragraph& paragraph) { return lineText(paragraph.line); },
            [](const List& list) { return listText(list); },
            [](const Table& table) { return tableText(table); },
            [](const Listing& listing) { return listingText(listing); },
            [](const Panel& panel) { return panelText(panel); });
    }
    return text;
}

class MarkdownWriter final : public ReportWriter {
public:
    ReportFormat format() const override { return ReportFormat::Markdown; }

    std::string write(const Document& document) const override
    {
        const std::string subtitle =
            document.subtitle.empty() ? "" : "\n" + lineText({document.subtitle});
        return headingText(document.title, 0) + subtitle + blocksText(document.blocks);
    }
};

} // namespace

std::shared_ptr<ReportWriter> makeMarkdownWriter()
{
    return std::make_shared<MarkdownWriter>();
}

} // namespace assay
