#include "model/text/page.h"
#include "model/text/printable.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

TEST_CASE("whatever could steer a terminal is spelled out, and other text is kept")
{
    CHECK(printable("café 日本 🙂") == "café 日本 🙂");
    CHECK(printable("a\x1b[2Jb\r\n\x7f") == R"(a\x1b[2Jb\x0d\x0a\x7f)");
    CHECK(printable("\xc2\x9b") == R"(\xc2\x9b)");
    CHECK(printable("\xe2\x80\xae") == R"(\xe2\x80\xae)");
    CHECK(printable("\x9b \xc0\x9b \xe2\x80") == R"(\x9b \xc0\x9b \xe2\x80)");
}

TEST_CASE("a table aligns its columns by characters, not by bytes")
{
    Page page;
    page.table({{verbatim("NAME")}, {verbatim("N"), Align::Right}, {verbatim("NOTE")}},
               {{Span("décodé"), Span("7"), Span("")}, {Span("a"), Span("120"), Span("x")}});
    CHECK(page.text() == "NAME      N  NOTE\n"
                         "décodé    7\n"
                         "a       120  x\n");
}

TEST_CASE("the last span of a line wraps under itself, and only when a width is given")
{
    Page page;
    page.line({Span("id"), Span("one two three four five six seven")});
    CHECK(page.text() == "id  one two three four five six seven\n");
    CHECK(page.text({.width = 30}) == "id  one two three four five\n    six seven\n");
}

TEST_CASE("a quoted diagnostic keeps its lines, and a long one is cut with a count")
{
    Page page;
    page.quote("a\tb\r\n ^\nthird\nfourth\n", 2, 2);
    CHECK(page.text() == "  a       b\n   ^\n  ... and 2 more\n");
}

TEST_CASE("tones become colour only when it is asked for")
{
    Page page;
    page.paragraph({"pass", Tone::Good});
    CHECK(page.text() == "pass\n");
    CHECK(page.text({.colour = true}) == "\x1b[32mpass\x1b[0m\n");
}

TEST_CASE("a message of several lines runs on, where a name shows its line end")
{
    Page page;
    page.line({Span("a\nb"), verbatim("first\nsecond")});
    CHECK(page.text() == "a\\x0ab  first second\n");
}

} // namespace
} // namespace assay
