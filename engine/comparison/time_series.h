// Turns the trials' samples, however many, into a few hundred points of median and spread.
#pragma once

#include "engine/comparison/contest.h"

namespace assay {

enum class Course {
    Total, // a trial that finished early keeps its last value
    Level,
    Rate, // of a total, a second
};

// One figure of one trial, in order of time. A chart reads only the few that it draws.
struct Samples {
    std::size_t count = 0;
    std::function<double(std::size_t)> secondsAt;
    std::function<std::optional<double>(std::size_t)> valueAt; // none if it was not measured
};

struct Signal {
    std::string key;
    Message title;
    chart::Axis axis;
    Course course = Course::Total;
    std::function<Samples(const TrialHistory&)> samplesOf;
};

template <class Row, class Read>
Samples samplesIn(const std::vector<Row>& rows, Read read)
{
    return {rows.size(), [&rows](std::size_t index) { return rows[index].seconds; },
            [&rows, read](std::size_t index) {
                return std::optional<double>(std::invoke(read, rows[index]));
            }};
}

template <class Read>
auto fromSnapshots(Read read)
{
    return [read](const TrialHistory& history) { return samplesIn(history.snapshots, read); };
}

// A trial that failed is a curve of its own, and no part of its fuzzer's.
chart::Chart timeChart(const Contest& contest, const Signal& signal,
                       std::vector<chart::Guide> guides = {});

} // namespace assay
