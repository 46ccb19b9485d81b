#include "engine/comparison/time_series.h"

#include "model/message/texts/study.def"

#include <cmath>

namespace assay {
namespace {

constexpr std::size_t mostSteps = 240;

using Samples = std::vector<MetricPoint>;

struct Track {
    const Entrant* entrant = nullptr;
    TrialState state = TrialState::Waiting;
    Samples samples; // not empty
};

double valueAt(const Samples& samples, double seconds)
{
    const auto next = std::ranges::lower_bound(samples, seconds, {}, &MetricPoint::seconds);
    if (next == samples.begin() || next == samples.end())
        return (next == samples.begin() ? samples.front() : samples.back()).value;
    const MetricPoint& before = *std::prev(next);
    return std::lerp(before.value, next->value,
                     (seconds - before.seconds) / (next->seconds - before.seconds));
}

// Evenly spaced, and no closer than the samples are.
struct TimeGrid {
    double end = 0;
    std::size_t steps = 0;

    explicit TimeGrid(const std::vector<Track>& tracks)
    {
        for (const Track& track : tracks) {
            const Samples& samples = track.samples;
            end = std::max(end, samples.back().seconds);
            steps = std::max(steps, samples.size() - (samples.front().seconds > 0 ? 0 : 1));
        }
        steps = std::clamp<std::size_t>(steps, 1, mostSteps);
    }

    double step() const { return end / static_cast<double>(steps); }
};

// Half a step of grace keeps trials that are sampled a little apart in one median.
bool spans(const Track& track, double seconds, double step)
{
    return seconds >= track.samples.front().seconds - (step / 2) &&
           seconds <= track.samples.back().seconds + (step / 2);
}

std::optional<double> readingAt(const Track& track, Course course, double seconds, double step)
{
    const Samples& samples = track.samples;
    const bool isKept = course == Course::Total && track.state == TrialState::Finished &&
                        seconds > samples.back().seconds;
    if (!isKept && !spans(track, seconds, step))
        return std::nullopt;
    if (course != Course::Rate)
        return valueAt(samples, seconds);
    const double from = std::max(seconds - step, samples.front().seconds);
    const double to = std::min(seconds, samples.back().seconds);
    if (to <= from)
        return std::nullopt;
    return (valueAt(samples, to) - valueAt(samples, from)) / (to - from);
}

std::vector<chart::CurvePoint> pointsOf(const std::vector<const Track*>& tracks, Course course,
                                        const TimeGrid& grid)
{
    std::vector<chart::CurvePoint> points;
    for (std::size_t index = 0; index <= grid.steps; ++index) {
        const double seconds =
            grid.end * static_cast<double>(index) / static_cast<double>(grid.steps);
        std::vector<double> values;
        bool anyRan = false;
        for (const Track* track : tracks) {
            anyRan = anyRan || spans(*track, seconds, grid.step());
            if (const auto value = readingAt(*track, course, seconds, grid.step()))
                values.push_back(*value);
        }
        if (!anyRan || values.empty())
            continue;
        const MedianEstimate estimate = estimateMedian(values);
        points.push_back({seconds, estimate.median, estimate.low, estimate.high,
                          static_cast<int>(values.size())});
    }
    return points;
}

std::vector<Track> tracksOf(const Contest& contest, const Signal& signal)
{
    std::vector<Track> tracks;
    for (const Entrant& entrant : contest.entrants) {
        for (const TrialHistory* history : entrant.trials) {
            if (Samples samples = signal.pointsOf(*history); !samples.empty())
                tracks.push_back({&entrant, history->trial.state, std::move(samples)});
        }
    }
    return tracks;
}

} // namespace

chart::Chart timeChart(const Contest& contest, const Signal& signal,
                       std::vector<chart::Guide> guides)
{
    const std::vector<Track> tracks = tracksOf(contest, signal);
    const TimeGrid grid(tracks);
    chart::Curves curves{
        {text::chartTime(), Quantity::Seconds}, signal.axis, {}, std::move(guides)};
    for (const Entrant& entrant : contest.entrants) {
        std::vector<const Track*> sound;
        for (const Track& track : tracks) {
            if (track.entrant != &entrant)
                continue;
            if (track.state == TrialState::Failed)
                curves.curves.push_back(
                    {entrant.series, pointsOf({&track}, signal.course, grid), true});
            else
                sound.push_back(&track);
        }
        curves.curves.push_back({entrant.series, pointsOf(sound, signal.course, grid)});
    }
    std::erase_if(curves.curves, [](const chart::Curve& curve) { return curve.points.empty(); });
    if (curves.curves.empty())
        return {signal.key, signal.title, {}, chart::Absent{text::chartNotMeasured()}};
    const bool anyFailed = std::ranges::any_of(curves.curves, &chart::Curve::failed);
    return {signal.key, signal.title,
            anyFailed ? text::chartCurvesWithFailed(text::chartCurves()) : text::chartCurves(),
            std::move(curves)};
}

} // namespace assay
