#include "backends/reports/html.h"
#include "engine/export/illustrated_report.h"
#include "model/match.h"
#include "model/text/markup.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::html {
namespace {

using namespace doc;

std::string linkHtml(const Phrase& words, std::string_view address)
{
    return fmt::format(R"(<a href="{}">{}</a>)", escapedForMarkup(address), styled(words));
}

std::string linksHtml(const Links& links)
{
    std::string items = "\n";
    for (const Link& link : links.links) {
        items += element("li", linkHtml(link.words, link.address) + " " +
                                   styled({link.note, Style::Faint}));
        items += "\n";
    }
    return element("ul", items, "links");
}

std::string galleryHtml(const Gallery& gallery)
{
    std::string figures = "\n";
    for (const Illustration& each : gallery.illustrations) {
        const std::string link =
            each.file.empty() ? "" : " " + linkHtml(verbatim("SVG"), each.file);
        figures += element("figure", chart::svgOf(each.drawing, chart::SvgUse::InPage) +
                                         element("figcaption", styled(each.caption) + link));
        figures += "\n";
    }
    std::string all = element("div", figures, "gallery");
    if (gallery.foldedUnder.empty())
        return all;
    return element("details", element("summary", styled(gallery.foldedUnder)) + all);
}

std::string listingHtml(const RunListing& listing)
{
    constexpr auto classes = words("", "never", "partly", "fully");
    constexpr auto shapes = words("", "✗", "◐", "");
    std::string titles = "<th></th><th></th>";
    for (const std::string& column : listing.columns)
        titles += element("th", styled(Phrase(column)));
    std::string rows = "\n";
    std::size_t number = 0;
    for (const RunLine& line : listing.lines) {
        const auto run = static_cast<std::size_t>(line.run);
        std::string counts;
        for (std::size_t column = 0; column < listing.columns.size(); ++column)
            counts +=
                element("td", line.counts.empty() ? "" : escapedForMarkup(line.counts.at(column)));
        rows += fmt::format(R"(<tr id="L{0}" class="{1}"><td><a href="#L{0}">{0}</a></td>)"
                            "<td>{2}</td>{3}<td>{4}</td></tr>\n",
                            ++number, classes.at(run), shapes.at(run), counts,
                            escapedForMarkup(line.text));
    }
    const std::string head = element("thead", element("tr", titles + "<th></th>"));
    return element("table", head + element("tbody", rows), "source");
}

std::string chapterHtml(const Chapter& chapter)
{
    std::string html;
    if (!chapter.title.empty()) {
        html = fmt::format("<h{0} id=\"{1}\">{2}</h{0}>", chapter.level + 1,
                           escapedForMarkup(chapter.anchor), styled(chapter.title));
    }
    for (const Part& part : chapter.parts) {
        html += match(
            part, [](const Blocks& blocks) { return blocksHtml(blocks); },
            [](const Gallery& gallery) { return galleryHtml(gallery); },
            [](const Links& links) { return linksHtml(links); },
            [](const RunListing& listing) { return listingHtml(listing); });
    }
    return html + "\n";
}

// A line for each main chapter, followed by those within it.
std::string contentsHtml(const std::vector<Chapter>& chapters)
{
    std::vector<std::string> lines;
    for (const Chapter& chapter : chapters) {
        if (chapter.title.empty())
            continue;
        if (chapter.level == 1 || lines.empty())
            lines.emplace_back();
        lines.back() += linkHtml({chapter.title, chapter.level == 1 ? Style::Strong : Style::Plain},
                                 "#" + chapter.anchor);
    }
    std::string contents;
    for (const std::string& line : lines)
        contents += element("p", line) + "\n";
    return lines.empty() ? "" : element("nav", contents);
}

} // namespace

std::string illustratedHtml(const IllustratedReport& report)
{
    std::string body = contentsHtml(report.chapters);
    for (const Chapter& chapter : report.chapters)
        body += chapterHtml(chapter);
    return pageHtml(report.title, report.subtitle, body, embeddedFile("reports/illustrated.css"));
}

} // namespace assay::html
