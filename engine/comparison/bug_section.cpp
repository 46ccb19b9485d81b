// Distinct bugs, kept apart from the count of crashes, and when each trial first met them.
#include "engine/comparison/sections.h"
#include "engine/comparison/time_series.h"
#include "engine/ordering.h"
#include "model/message/texts/statistics.def"
#include "model/message/texts/study.def"

namespace assay {
namespace {

constexpr std::size_t mostLanes = 30;

struct Sighting {
    const Entrant* entrant = nullptr;
    const TrialHistory* trial = nullptr;
    const TrialBug* bug = nullptr;
};

using Sightings = std::vector<Sighting>; // of one bug

double firstOf(const Sightings& sightings)
{
    return std::ranges::min(sightings, {},
                            [](const Sighting& each) { return each.bug->firstSeconds; })
        .bug->firstSeconds;
}

// Within one campaign triage has the last word on what is one bug. Across them, signatures do.
std::vector<Sightings> bugsIn(const Contest& contest, bool bySignature)
{
    std::map<std::string, Sightings> byName;
    for (const Entrant& entrant : contest.entrants) {
        for (const TrialHistory* history : entrant.trials) {
            for (const TrialBug& bug : history->bugs)
                byName[bySignature ? bug.signature : std::to_string(bug.finding)].push_back(
                    {&entrant, history, &bug});
        }
    }
    std::vector<Sightings> bugs;
    bugs.reserve(byName.size());
    for (auto& [name, sightings] : byName)
        bugs.push_back(std::move(sightings));
    sortStably(bugs, firstOf);
    return bugs;
}

std::string nameOf(const Sightings& sightings)
{
    const TrialBug& bug = *sightings.front().bug;
    return bug.topFrame.empty() ? bug.kind : bug.topFrame + ": " + bug.kind;
}

chart::Chart timelineOf(const Contest& contest, std::span<const Sightings> bugs,
                        const Path& project)
{
    chart::Timeline timeline;
    for (const Entrant& entrant : contest.entrants) {
        for (const TrialHistory* history : entrant.trials)
            timeline.seconds = std::max(timeline.seconds, history->trial.secondsRun());
    }
    for (const Sightings& sightings : bugs.first(std::min(bugs.size(), mostLanes))) {
        chart::Lane& lane = timeline.lanes.emplace_back(chart::Lane{nameOf(sightings)});
        for (const auto& [entrant, trial, bug] : sightings) {
            if (entrant->campaign->project == project)
                lane.finding = bug->finding;
            timeline.seconds = std::max(timeline.seconds, bug->firstSeconds);
            lane.events.push_back(
                {entrant->series, bug->firstSeconds,
                 text::chartFirstFind(entrant->nameOf(*trial), lane.name,
                                      quantityText(bug->firstSeconds, Quantity::Seconds))});
        }
    }
    return {"bug-timeline", text::chartTimeline(),
            bugs.size() > mostLanes ? text::chartTimelineCut(mostLanes, bugs.size())
                                    : text::chartTimelineCaption(),
            std::move(timeline)};
}

// A trial that never met the bug is later than any that did, so half or fewer give no median.
doc::Phrase medianTimeOf(std::vector<double> times, std::size_t trials)
{
    if (2 * times.size() <= trials)
        return {};
    std::ranges::sort(times);
    return figureCell((times[(trials - 1) / 2] + times[trials / 2]) / 2, Quantity::Seconds);
}

void addRows(doc::Table& table, const Sightings& sightings, const Entrant& entrant)
{
    std::vector<double> times;
    std::int64_t crashes = 0;
    std::optional<double> earliest;
    for (const auto& [whose, trial, bug] : sightings) {
        if (whose != &entrant || trial->trial.state == TrialState::Failed)
            continue;
        crashes += bug->crashes;
        earliest = std::min(earliest.value_or(bug->firstSeconds), bug->firstSeconds);
        if (std::ranges::count(entrant.counted, trial) > 0)
            times.push_back(bug->firstSeconds);
    }
    table.rows.push_back({doc::code(nameOf(sightings)), doc::Phrase(entrant.series.name),
                          text::stoppedOf(times.size(), entrant.counted.size()),
                          figureCell(earliest, Quantity::Seconds),
                          medianTimeOf(times, entrant.counted.size()), asArgument(crashes)});
}

} // namespace

StudySection bugsSection(const Contest& contest, std::span<const CampaignHistory> campaigns)
{
    StudySection section;
    const std::vector<Sightings> bugs = bugsIn(contest, campaigns.size() > 1);
    const chart::Chart distinct = timeChart(contest, {"bugs",
                                                      text::chartBugs(),
                                                      {text::headBugs()},
                                                      Course::Total,
                                                      fromSnapshots(&Snapshot::bugs)});
    if (!bugs.empty())
        section.charts.push_back(timelineOf(contest, bugs, campaigns.front().project));
    else if (std::holds_alternative<chart::Curves>(distinct.content))
        section.conclusions.emplace_back(text::studyNoBugs());
    section.charts.push_back(distinct);
    section.charts.push_back(timeChart(contest, {"crashes",
                                                 text::chartCrashes(),
                                                 {text::chartFiles()},
                                                 Course::Total,
                                                 fromSnapshots(&Snapshot::crashes)}));
    doc::Table table{.key = "bugs",
                     .columns = {{text::headBug()},
                                 {text::headFuzzer()},
                                 {text::headFoundBy(), Align::Right},
                                 {text::headEarliest(), Align::Right},
                                 {text::headMedianTime(), Align::Right},
                                 {text::headCrashes(), Align::Right}}};
    for (const Sightings& sightings : bugs) {
        for (const Entrant& entrant : contest.entrants)
            addRows(table, sightings, entrant);
    }
    if (!bugs.empty())
        section.tables.push_back({text::studyFirstFinds(), std::move(table)});
    return section;
}

} // namespace assay
