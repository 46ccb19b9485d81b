// What a chart shows, with no size, font or colour yet.
#pragma once

#include "model/message/message.h"
#include "model/text/quantities.h"

#include <array>
#include <optional>
#include <variant>

namespace assay::chart {

struct Axis {
    Message title;
    Quantity quantity = Quantity::Count;
};

// A fuzzer has the same colour in every chart of a study.
struct Series {
    std::string name;
    int colour = 0;
};

struct CurvePoint {
    double x = 0;
    double middle = 0;
    double low = 0; // of the spread
    double high = 0;
    int trials = 1;
};

struct Curve {
    Series series;
    std::vector<CurvePoint> points;
    bool failed = false; // one trial that died: dashed, and ends in a cross
};

// A labelled line across the plot, at a threshold or a time.
struct Guide {
    Message label;
    double at = 0;
    bool isUpright = false;
};

struct Curves {
    Axis x;
    Axis y;
    std::vector<Curve> curves;
    std::vector<Guide> guides;
};

struct BoxRow {
    Series series;
    std::vector<double> values; // each is also drawn as a dot
    Message note;               // "1 failed"
};

struct BoxPlot {
    Axis axis;
    std::vector<BoxRow> rows;
};

struct Cell {
    std::string text; // empty: not measured
    double heat = 0;  // from -1, against the row, to 1, for it
    bool isStrong = false;
    Message explanation;
};

struct Matrix {
    std::vector<std::string> rows;
    std::vector<Message> columns;
    std::vector<std::vector<std::optional<Cell>>> cells; // none: a row against itself
};

struct Event {
    Series series;
    double seconds = 0;
    Message explanation;
};

struct Lane {
    std::string name;
    std::optional<std::int64_t> finding; // in the first project of the study
    std::vector<Event> events;
};

struct Timeline {
    double seconds = 0;
    std::vector<Lane> lanes;
};

struct DigitShares {
    Series series;
    std::array<double, 9> shares{};
};

// Bars against Benford's curve.
struct DigitHistogram {
    std::vector<DigitShares> bars;
};

struct Absent {
    Message why; // there is nothing to draw
};

using Content = std::variant<Absent, Curves, BoxPlot, Matrix, Timeline, DigitHistogram>;

struct Chart {
    std::string key; // for a file's name, and the same at each refresh: `branches-growth`
    Message title;   // is drawn
    Message caption; // how to read it; goes below it, and is not drawn
    Content content;
};

} // namespace assay::chart
