#include "engine/comparison/time_series.h"

#include "model/message/texts/study.def"

#include <cmath>
#include <ranges>

namespace assay {
namespace {

constexpr std::size_t mostSteps = 240;

struct Track {
    const Entrant* entrant = nullptr;
    TrialState state = TrialState::Waiting;
    Samples samples;
    MetricPoint first; // of those that were measured
    MetricPoint last;
};

// The nearest measured sample from `index` on, or with a step of -1, from it back.
std::optional<MetricPoint> measuredFrom(const Samples& samples, std::size_t index, int step)
{
    for (; index < samples.count; index += static_cast<std::size_t>(step)) {
        if (const std::optional<double> value = samples.valueAt(index))
            return MetricPoint{samples.secondsAt(index), *value};
    }
    return std::nullopt;
}

double valueAt(const Track& track, double seconds)
{
    if (seconds <= track.first.seconds || seconds >= track.last.seconds)
        return (seconds <= track.first.seconds ? track.first : track.last).value;
    const Samples& samples = track.samples;
    const std::size_t index = *std::ranges::partition_point(
        std::views::iota(std::size_t{0}, samples.count),
        [&](std::size_t at) { return samples.secondsAt(at) < seconds; });
    const MetricPoint before = measuredFrom(samples, index - 1, -1).value_or(track.first);
    const MetricPoint next = measuredFrom(samples, index, 1).value_or(track.last);
    return std::lerp(before.value, next.value,
                     (seconds - before.seconds) / (next.seconds - before.seconds));
}

std::size_t stepsIn(const Samples& samples)
{
    std::size_t steps = 0;
    for (std::size_t index = 0; index < samples.count && steps < mostSteps; ++index)
        steps += samples.secondsAt(index) > 0 && samples.valueAt(index) ? 1 : 0;
    return steps;
}

// Evenly spaced, and no closer than the samples are.
struct TimeGrid {
    double end = 0;
    std::size_t steps = 1;

    explicit TimeGrid(const std::vector<Track>& tracks)
    {
        for (const Track& track : tracks) {
            end = std::max(end, track.last.seconds);
            steps = std::max(steps, stepsIn(track.samples));
        }
    }

    double step() const { return end / static_cast<double>(steps); }
};

// Half a step of grace keeps trials that are sampled a little apart in one median.
bool spans(const Track& track, double seconds, double step)
{
    return seconds >= track.first.seconds - (step / 2) &&
           seconds <= track.last.seconds + (step / 2);
}

std::optional<double> readingAt(const Track& track, Course course, double seconds, double step)
{
    const bool isKept = course == Course::Total && track.state == TrialState::Finished &&
                        seconds > track.last.seconds;
    if (!isKept && !spans(track, seconds, step))
        return std::nullopt;
    if (course != Course::Rate)
        return valueAt(track, seconds);
    const double from = std::max(seconds - step, track.first.seconds);
    const double to = std::min(seconds, track.last.seconds);
    if (to <= from)
        return std::nullopt;
    return (valueAt(track, to) - valueAt(track, from)) / (to - from);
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
            Samples samples = signal.samplesOf(*history);
            if (const auto first = measuredFrom(samples, 0, 1)) {
                const auto last = measuredFrom(samples, samples.count - 1, -1).value_or(*first);
                tracks.push_back(
                    {&entrant, history->trial.state, std::move(samples), *first, last});
            }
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
