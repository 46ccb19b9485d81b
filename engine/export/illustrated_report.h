// A report that also has charts, links and listings of coverage, for a format that can show them.
#pragma once

#include "engine/chart/drawing.h"
#include "model/report/document.h"

namespace assay::doc {

struct Link {
    Message words;
    std::string address; // relative, or `#` and a chapter's anchor
    Message note;
};

struct Links {
    std::vector<Link> links;
};

struct Illustration {
    chart::Drawing drawing;
    Message caption;
    std::string file; // the same chart by itself
};

struct Gallery { // set side by side, as far as they fit
    std::vector<Illustration> illustrations;
    Message foldedUnder; // if any, they are hidden until the reader opens this
};

enum class LineRun { NoCode, Never, Partly, Fully };

struct RunLine {
    std::string text;
    LineRun run = LineRun::NoCode;
    std::vector<std::string> counts; // none, or one for each column
};

struct RunListing {
    std::vector<std::string> columns;
    std::vector<RunLine> lines; // from the first
};

using Part = std::variant<Blocks, Gallery, Links, RunListing>;

// One with a title is listed in the contents.
struct Chapter {
    Message title;
    int level = 1; // 1 or 2
    std::string anchor;
    std::vector<Part> parts;
};

struct IllustratedReport {
    Message title;
    Message subtitle;
    std::vector<Chapter> chapters;
};

} // namespace assay::doc
