// Turns the trials' samples, however many, into a few hundred points of median and spread.
#pragma once

#include "engine/comparison/contest.h"

namespace assay {

enum class Course {
    Total, // a trial that finished early keeps its last value
    Level,
    Rate, // of a total, a second
};

struct Signal {
    std::string key;
    Message title;
    chart::Axis axis;
    Course course = Course::Total;
    std::function<std::vector<MetricPoint>(const TrialHistory&)> pointsOf;
};

template <class Read>
auto fromSnapshots(Read read)
{
    return [read](const TrialHistory& history) {
        std::vector<MetricPoint> points;
        for (const Snapshot& snapshot : history.snapshots) {
            if (const auto value = std::invoke(read, snapshot))
                points.push_back({snapshot.seconds, static_cast<double>(*value)});
        }
        return points;
    };
}

// A trial that failed is a curve of its own, and no part of its fuzzer's.
chart::Chart timeChart(const Contest& contest, const Signal& signal,
                       std::vector<chart::Guide> guides = {});

} // namespace assay
