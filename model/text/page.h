// Text for a person to read on a terminal or in a report: headings, paragraphs and aligned tables.
// All that is put on a page is made printable.
#pragma once

#include "model/message/message.h"

namespace assay {

enum class Tone { Plain, Strong, Faint, Good, Caution, Bad };

struct Span {
    Span(std::string_view words, Tone tone = Tone::Plain);
    Span(const Message& message, Tone tone = Tone::Plain);

    std::string text;
    Tone tone;
};

using Row = std::vector<Span>;

enum class Align { Left, Right };

struct Column {
    Message title; // a table whose titles are all empty has no row of titles
    Align align = Align::Left;
};

struct PageStyle {
    bool colour = false;
    std::size_t width = 0; // where the last span of a line wraps; 0: nowhere
};

class Page {
public:
    void gap(); // never two together, and none at the top
    void heading(const Message& title);
    void line(Row spans, std::size_t indent = 0); // the spans are set two spaces apart
    void paragraph(const Span& words, std::size_t indent = 0) { line({words}, indent); }

    // Another program's output, with its lines and their alignment kept.
    void quote(std::string_view output, std::size_t indent, std::size_t maxLines);

    void table(const std::vector<Column>& columns, std::vector<Row> rows, std::size_t indent = 0);

    // Says how many of a list's items were left out, if any were.
    void noteCut(std::size_t total, std::size_t shown, std::size_t indent = 0);

    std::string text(const PageStyle& style = {}) const;

private:
    struct Line {
        Row spans;
        std::size_t indent = 0;
        bool wraps = true;
    };

    std::vector<Line> m_lines;
};

} // namespace assay
