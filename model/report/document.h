// A report that can be sent: headings, paragraphs, lists, tables and code, in no particular format.
// It holds no markup, so whatever a name contains, each writer sets it as text.
#pragma once

#include "model/text/page.h"
#include "model/verdict/verdict.h"

namespace assay::doc {

enum class Style { Plain, Strong, Faint, Code };

struct Phrase {
    Phrase(Message words = {}, Style style = Style::Plain);
    Phrase(std::string_view words, Style style = Style::Plain);

    Message words;
    Style style;
    std::optional<Outcome> mark; // drawn before the words, by shape and colour
};

Phrase marked(Outcome outcome);                // with the outcome's own word
Phrase marked(Outcome outcome, Message words); // "certified", in the look of a pass
Phrase code(std::string_view words);

using Line = std::vector<Phrase>; // set one space apart

struct Heading {
    Message title;
    int level = 1; // 1 to 3, below the document's title
};

struct Paragraph {
    Line line;
};

struct List {
    std::vector<Line> items;
};

struct Table {
    std::string key;             // names it in CSV: `gates`. Without one, CSV leaves it out
    std::string subject;         // tells apart the tables of one key: a harness, a finding
    std::vector<Column> columns; // with no titles, it is a list of names and their values
    std::vector<std::vector<Phrase>> rows; // an empty phrase is a value that was not measured
};

// Its lines and their alignment are kept.
struct Listing {
    std::string text;
    std::string language; // `c`, `sh` or empty
};

struct Panel;
using Block = std::variant<Heading, Paragraph, List, Table, Listing, Panel>;
using Blocks = std::vector<Block>;

// What the reader must not miss: a verdict, or what was not proved.
struct Panel {
    Message title;
    std::optional<Outcome> mark;
    Blocks blocks;
};

struct Document {
    Message title;
    Message subtitle;
    Blocks blocks;
};

// In words, with control characters and marks that reorder text made visible.
std::string textOf(const Message& message);
std::vector<std::string> linesOf(const Listing& listing);

std::string_view shapeOf(Outcome outcome); // one character
bool hasTitles(const Table& table);

// Those that have a key, in the order of reading.
std::vector<Table> tablesOf(const Document& document);

} // namespace assay::doc
