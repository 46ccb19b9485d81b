#include "backends/reports/html.h"
#include "backends/reports/report_writers.h"
#include "model/match.h"
#include "model/text/markup.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::html {
namespace {

using namespace doc;

// Short names and figures read badly when they are broken over two lines.
constexpr std::size_t longestUnbroken = 24;

std::string shapeHtml(Outcome outcome)
{
    return fmt::format(R"(<span class="shape" aria-hidden="true">{}</span>)", shapeOf(outcome));
}

std::string phraseHtml(const Phrase& phrase)
{
    if (!phrase.mark)
        return styled(phrase);
    return element("span", shapeHtml(*phrase.mark) + styled(phrase),
                   fmt::format("mark {}", wordFor(*phrase.mark)));
}

std::string lineHtml(const Line& line)
{
    std::string html;
    for (const Phrase& phrase : line)
        html += (html.empty() ? "" : " ") + phraseHtml(phrase);
    return html;
}

std::string listHtml(const List& list)
{
    std::string items = "\n";
    for (const Line& item : list.items)
        items += element("li", lineHtml(item)) + "\n";
    return element("ul", items);
}

std::string cellHtml(std::string_view tag, const Phrase& cell, Align align)
{
    const bool isShort = textOf(cell.words).size() <= longestUnbroken;
    const std::string_view classes = align == Align::Right ? "figure" : isShort ? "short" : "";
    const bool isMissing = tag == "td" && cell.words.empty();
    return element(tag, isMissing ? "<small>–</small>" : phraseHtml(cell), classes);
}

std::string tableHtml(const Table& table)
{
    std::string titles;
    for (const Column& column : table.columns)
        titles += cellHtml("th", column.title, column.align);
    std::string rows = "\n";
    for (const std::vector<Phrase>& row : table.rows) {
        std::string cells;
        for (std::size_t index = 0; index < row.size(); ++index)
            cells += cellHtml("td", row[index], table.columns.at(index).align);
        rows += element("tr", cells) + "\n";
    }
    const std::string head = hasTitles(table) ? element("thead", element("tr", titles)) : "";
    return element("div",
                   element("table", head + element("tbody", rows), head.empty() ? "facts" : ""),
                   "table");
}

std::string listingHtml(const Listing& listing)
{
    const std::string text = fmt::format("{}", fmt::join(linesOf(listing), "\n"));
    return element("pre", element("code", escapedForMarkup(text)));
}

std::string panelHtml(const Panel& panel)
{
    const std::string title =
        element("h2", (panel.mark ? shapeHtml(*panel.mark) : "") + styled(panel.title));
    return element("section", title + blocksHtml(panel.blocks),
                   fmt::format("panel {}", panel.mark ? wordFor(*panel.mark) : "notice"));
}

} // namespace

std::string element(std::string_view tag, std::string_view content, std::string_view classes)
{
    const std::string attribute = classes.empty() ? "" : fmt::format(" class=\"{}\"", classes);
    return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, content);
}

std::string styled(const Phrase& phrase)
{
    constexpr auto tags = words("", "strong", "small", "code");
    const std::string text = escapedForMarkup(textOf(phrase.words));
    const std::string_view tag = tags.at(static_cast<std::size_t>(phrase.style));
    return tag.empty() ? text : element(tag, text);
}

std::string blocksHtml(const Blocks& blocks)
{
    std::string html = "\n";
    for (const Block& block : blocks) {
        html += match(
            block,
            [](const Heading& heading) {
                return element(fmt::format("h{}", heading.level + 1), styled(heading.title));
            },
            [](const Paragraph& paragraph) { return element("p", lineHtml(paragraph.line)); },
            [](const List& list) { return listHtml(list); },
            [](const Table& table) { return tableHtml(table); },
            [](const Listing& listing) { return listingHtml(listing); },
            [](const Panel& panel) { return panelHtml(panel); });
        html += "\n";
    }
    return html;
}

std::string pageHtml(const Message& title, const Message& subtitle, std::string_view body,
                     std::string_view moreStyle)
{
    return fmt::format(
        fmt::runtime(embeddedFile("reports/report.html.in")),
        fmt::arg("style", fmt::format("{}{}", embeddedFile("reports/report.css"), moreStyle)),
        fmt::arg("title", styled(title)), fmt::arg("subtitle", styled(subtitle)),
        fmt::arg("body", body));
}

} // namespace assay::html

namespace assay {
namespace {

class HtmlWriter final : public ReportWriter {
public:
    ReportFormat format() const override { return ReportFormat::Html; }

    std::string write(const doc::Document& document) const override
    {
        return html::pageHtml(document.title, document.subtitle, html::blocksHtml(document.blocks));
    }

    std::string writeIllustrated(const doc::IllustratedReport& report) const override
    {
        return html::illustratedHtml(report);
    }
};

} // namespace

std::shared_ptr<ReportWriter> makeHtmlWriter()
{
    return std::make_shared<HtmlWriter>();
}

} // namespace assay
