#include "app/wiring/wiring.h"
#include "engine/export/report_writer.h"
#include "tests/support/failure.h"
#include "tests/support/hostile_names.h"
#include "tests/support/spawned.h"

#include <doctest/doctest.h>

#include <regex>

using namespace assay;
using namespace assay::doc;
using test::Mentioning;

namespace {

// The name stands in twelve places.
Document documentAround(std::string_view name)
{
    const Message said = asArgument(name);
    const Table table{"things", "all", {{said}, {verbatim("Two")}}, {{said, code(name)}}};
    return {said,
            said,
            {Heading{said}, Paragraph{{said}}, Paragraph{{{said, Style::Strong}}},
             List{{{said}, {marked(Outcome::Fail, said)}}}, Listing{std::string(name), "c"},
             Panel{said, Outcome::Pass, {table}}}};
}

std::string written(const Document& document, ReportFormat format)
{
    return writeReport(document, format, wireBackends());
}

std::string rendered(const std::string& markdown)
{
    const ScratchFolder folder;
    writeFile(folder / "in.md", markdown);
    test::Spawned renderer({"cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough", "-e",
                            "autolink", folder / "in.md"},
                           folder / "out.html");
    REQUIRE(renderer.wait().exitCode == 0);
    return readText(folder / "out.html");
}

std::string tagsOf(const std::string& html)
{
    return std::regex_replace(html, std::regex(">[^<]*"), ">");
}

std::string withoutCodeTags(const std::string& html)
{
    return std::regex_replace(html, std::regex("</?code>"), "");
}

std::size_t timesShown(std::string html, std::string_view name)
{
    html = std::regex_replace(html.substr(html.find("<h1>")), std::regex("<[^>]*>"), "\n");
    for (const auto& [entity, character] :
         {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}})
        html = std::regex_replace(html, std::regex(entity), character);
    std::size_t times = 0;
    for (auto at = html.find(name); at != std::string::npos; at = html.find(name, at + 1))
        ++times;
    return times;
}

std::string csvOf(const Blocks& tables)
{
    return written({{}, {}, tables}, ReportFormat::Csv);
}

} // namespace

TEST_CASE("a name stays text in HTML")
{
    const std::string plain = tagsOf(written(documentAround("plain"), ReportFormat::Html));
    for (const std::string_view name : test::hostileNames) {
        CAPTURE(name);
        const std::string html = written(documentAround(name), ReportFormat::Html);
        CHECK(tagsOf(html) == plain);
        CHECK(timesShown(html, name) == 12);
    }
}

TEST_CASE("a name stays text in Markdown, as GitHub's renderer reads it")
{
    const auto htmlAround = [](std::string_view name) {
        return withoutCodeTags(rendered(written(documentAround(name), ReportFormat::Markdown)));
    };
    const std::string plain = tagsOf(htmlAround("plain"));
    CHECK(plain == Mentioning("<table>"));
    for (const std::string_view name : test::hostileNames) {
        CAPTURE(name);
        const std::string html = htmlAround(name);
        CHECK(tagsOf(html) == plain);
        CHECK(timesShown(html, name) == 12);
    }
}

TEST_CASE("a listing cannot close its own fence")
{
    const Document document{verbatim("t"), {}, {Listing{"```\n<b>\n````\n<b>"}}};
    CHECK(rendered(written(document, ReportFormat::Markdown)).find("<b>") == std::string::npos);
}

TEST_CASE("control characters and bytes that are not UTF-8 are shown, in every format")
{
    for (const ReportFormat format : allOf<ReportFormat>()) {
        const std::string text = written(documentAround("a\x1b\xff\r\n=b"), format);
        CHECK(text.find_first_of("\x1b\xff") == std::string::npos);
        CHECK(text == Mentioning("x1b"));
    }
}

TEST_CASE("the HTML file needs nothing else, and shows an outcome by shape and colour")
{
    const std::string html = written(documentAround("plain"), ReportFormat::Html);
    for (const char* outside : {"<script", "<link", "src=", "href=", "url(", "@import"})
        CHECK(html.find(outside) == std::string::npos);
    CHECK(html == Mentioning("default-src 'none'"));
    CHECK(html ==
          Mentioning(R"(<span class="mark fail"><span class="shape" aria-hidden="true">✗)"));
}

TEST_CASE("a CSV cell is never a formula, and a number stays a number")
{
    const auto cellFor = [](std::string_view name) {
        const std::string csv = csvOf({Table{"t", "s", {{verbatim("A")}}, {{name}}}});
        return csv.substr(csv.find("t,s,") + 4);
    };
    CHECK(cellFor("=cmd()") == "'=cmd()\r\n");
    CHECK(cellFor("  +1+1") == "'  +1+1\r\n");
    CHECK(cellFor("-1-1") == "'-1-1\r\n");
    CHECK(cellFor("@SUM(1,2)") == "\"'@SUM(1,2)\"\r\n");
    CHECK(cellFor("a\";=b") == "\"a\"\";=b\"\r\n");
    CHECK(cellFor("-1.5") == "-1.5\r\n");
}

TEST_CASE("CSV sets the tables that have a key under one row of titles")
{
    const Column name{verbatim("Name")};
    const Table first{"first", "x", {name, {verbatim("Size")}}, {{code("a"), Phrase()}}};
    const Table second{
        "second", "y", {{verbatim("Went")}, name}, {{marked(Outcome::Pass), code("b")}}};
    const Table unnamed{{}, {}, {name}, {{code("c")}}};
    CHECK(csvOf({first, Panel{{}, {}, {second}}, unnamed}) ==
          "Table,Subject,Name,Size,Went\r\nfirst,x,a,,\r\nsecond,y,b,,pass\r\n");
}
