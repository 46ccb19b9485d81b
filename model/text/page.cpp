#include "model/text/page.h"

#include "model/message/texts/page.def"
#include "model/text/printable.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

namespace assay {
namespace {

constexpr std::string_view gutter = "  ";
constexpr std::size_t narrowestWrap = 24;

std::string painted(const std::string& words, Tone tone, const PageStyle& style)
{
    constexpr std::array codes{"", "1", "2", "32", "33", "1;31"};
    if (!style.colour || tone == Tone::Plain)
        return words;
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), words);
}

// Breaks only at spaces, so that a path stays whole and can be copied.
std::string wrapped(std::string_view words, std::size_t margin, std::size_t width)
{
    if (width < margin + narrowestWrap)
        return std::string(words);
    const std::size_t room = width - margin;
    std::string lines;
    while (widthOf(words) > room) {
        std::size_t cut = words.rfind(' ', room);
        if (cut == std::string_view::npos)
            cut = words.find(' ');
        if (cut == std::string_view::npos)
            break;
        lines += fmt::format("{}\n{:{}}", words.substr(0, cut), "", margin);
        words.remove_prefix(cut + 1);
    }
    return lines += words;
}

std::string withTabsExpanded(std::string_view line)
{
    constexpr std::size_t tabStop = 8;
    std::string expanded;
    for (const char letter : line) {
        if (letter == '\t')
            expanded.append(tabStop - widthOf(expanded) % tabStop, ' ');
        else
            expanded += letter;
    }
    return expanded;
}

// A message may quote several lines of a compiler's.
std::string onOneLine(std::string words)
{
    std::ranges::replace(words, '\n', ' ');
    return words;
}

void pad(Span& cell, std::size_t width, Align align)
{
    const std::size_t at = align == Align::Right ? 0 : cell.text.size();
    cell.text.insert(at, width - widthOf(cell.text), ' ');
}

} // namespace

Span::Span(std::string_view words, Tone tone) : text(printable(words)), tone(tone) {}

Span::Span(const Message& message, Tone tone) : Span(onOneLine(inWords(message)), tone) {}

void Page::gap()
{
    if (!m_lines.empty() && !m_lines.back().spans.empty())
        m_lines.emplace_back();
}

void Page::heading(const Message& title)
{
    gap();
    paragraph({title, Tone::Strong});
}

void Page::line(Row spans, std::size_t indent)
{
    m_lines.push_back({std::move(spans), indent});
}

void Page::quote(std::string_view output, std::size_t indent, std::size_t maxLines)
{
    std::istringstream stream{std::string(output)};
    std::size_t count = 0;
    for (std::string each; std::getline(stream, each); ++count) {
        if (each.ends_with('\r'))
            each.pop_back();
        if (count < maxLines)
            m_lines.push_back({{Span(withTabsExpanded(each))}, indent, false});
    }
    noteCut(count, maxLines, indent);
}

void Page::table(const std::vector<Column>& columns, std::vector<Row> rows, std::size_t indent)
{
    if (std::ranges::any_of(columns, [](const Column& each) { return !each.title.empty(); })) {
        Row titles;
        for (const Column& column : columns)
            titles.emplace_back(column.title, Tone::Faint);
        rows.insert(rows.begin(), std::move(titles));
    }
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (index + 1 == columns.size() && columns[index].align == Align::Left)
            break;
        std::size_t width = 0;
        for (const Row& row : rows)
            width = std::max(width, widthOf(row.at(index).text));
        for (Row& row : rows)
            pad(row[index], width, columns[index].align);
    }
    for (Row& row : rows)
        line(std::move(row), indent);
}

void Page::noteCut(std::size_t total, std::size_t shown, std::size_t indent)
{
    if (total > shown)
        paragraph({text::pageMore(total - shown), Tone::Faint}, indent);
}

std::string Page::text(const PageStyle& style) const
{
    std::string whole;
    for (const Line& line : m_lines) {
        std::string shown(line.indent, ' ');
        std::size_t margin = line.indent;
        for (const Span& span : line.spans) {
            const bool wraps = line.wraps && &span == &line.spans.back();
            shown += painted(wraps ? wrapped(span.text, margin, style.width) : span.text, span.tone,
                             style);
            shown += gutter;
            margin += widthOf(span.text) + gutter.size();
        }
        shown.erase(shown.find_last_not_of(' ') + 1);
        whole += shown + '\n';
    }
    return whole;
}

} // namespace assay
