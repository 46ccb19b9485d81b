#include "app/wiring/wiring.h"
#include "engine/chart/drawing.h"
#include "engine/comparison/campaign_report.h"
#include "engine/comparison/contest.h"
#include "engine/comparison/recorded_trials.h"
#include "engine/project/file_name.h"
#include "model/match.h"
#include "tests/support/failure.h"
#include "tests/support/synthetic_campaign.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

struct StudiedProject {
    explicit StudiedProject(const CampaignShape& shape = {})
    {
        storeSyntheticCampaign(*backends.openCampaigns(folder, OpenMode::CreateIfMissing), shape);
    }

    std::vector<CampaignHistory> read() const
    {
        return {readHistory({folder}, backends, OwnMetrics::Read)};
    }

    ScratchFolder scratch;
    Path folder = scratch / "a project";
    Backends backends = wireBackends();
};

std::string saidIn(const StudySection& section)
{
    std::string said;
    for (const doc::Phrase& conclusion : section.conclusions)
        said += inWords(conclusion.words) + "\n";
    return said;
}

template <class Kind>
const Kind& chartIn(const TargetStudy& study, StudyTopic topic, std::size_t index = 0)
{
    return std::get<Kind>(study.topics.at(topic).charts.at(index).content);
}

TEST_CASE("a winner is named only where the trials, corrected for their number, tell them apart")
{
    const auto verdictOn = [](const CampaignShape& shape) {
        return saidIn(studyCampaigns(StudiedProject(shape).read()).overview);
    };
    CHECK(verdictOn({}) == Mentioning("aflplusplus is ahead of every other"));
    CHECK(verdictOn({.repetitions = 3}) == Mentioning("No winner"));

    // Four against four give p = 0.029 at best, which is enough once and not twice.
    CHECK(verdictOn({.targets = {"a:b"}, .repetitions = 4}) == Mentioning("aflplusplus is ahead"));
    CHECK(verdictOn({.repetitions = 4}) == Mentioning("No winner"));
}

TEST_CASE("a curve passes over what was not measured, and the campaign's remarks are said")
{
    std::vector<CampaignHistory> campaigns =
        StudiedProject({.targets = {"a:b"}, .repetitions = 1}).read();
    const auto covering = [](double seconds, std::int64_t branches) {
        return Snapshot{seconds, CoverageCounts{branches}};
    };
    for (TrialHistory& trial : campaigns[0].trials)
        trial.snapshots = {covering(0, 10), {5}, covering(10, 20), {20}, covering(40, 80), {50}};
    campaigns[0].campaign.remarks = {verbatim("No comparison feedback")};
    const CampaignStudy study = studyCampaigns(campaigns);
    const auto& points =
        chartIn<chart::Curves>(study.targets.at(0), StudyTopic::Growth).curves.at(0).points;
    CHECK(std::ranges::equal(points, std::array{0, 20, 40}, {}, &chart::CurvePoint::x));
    CHECK(std::ranges::equal(points, std::array{10, 40, 80}, {}, &chart::CurvePoint::middle));
    CHECK(saidIn(study.overview) == Mentioning("No comparison feedback"));
}

TEST_CASE("fuzzers that each win on a target share a place")
{
    std::vector<CampaignHistory> campaigns = StudiedProject().read();
    for (TrialHistory& each : campaigns.front().trials) {
        if (each.trial.target == "beta:decode")
            each.trial.fuzzer = each.trial.fuzzer == "libfuzzer" ? "aflplusplus" : "libfuzzer";
    }
    const FuzzerRanking ranking = rankFuzzers(contestsOf(campaigns, Yardstick::Branches), 0.05);
    CHECK(!ranking.winner);
    REQUIRE(ranking.ranks.size() == 2);
    for (const FuzzerRank& rank : ranking.ranks) {
        CHECK(rank.place == 1);
        CHECK(rank.meanRank == 1.5);
    }
}

TEST_CASE("a trial that failed is shown as failed, and is in no statistic")
{
    const std::vector<CampaignHistory> campaigns = StudiedProject({.lastTrialFails = true}).read();
    const CampaignStudy study = studyCampaigns(campaigns);
    CHECK(saidIn(study.overview) == Mentioning("aflplusplus #5 failed"));
    const TargetStudy& target = study.targets.back();
    const chart::BoxRow row =
        chartIn<chart::BoxPlot>(target, StudyTopic::Distributions).rows.back();
    CHECK(row.values.size() == 4);
    CHECK(inWords(row.note) == "1 failed");

    const auto& curves = chartIn<chart::Curves>(target, StudyTopic::Growth).curves;
    REQUIRE(curves.size() == 3);
    CHECK(curves[1].failed);
    CHECK(curves[1].points.back().x == 1800);
    CHECK(curves[2].points.front().trials == 4);
    CHECK(curves[2].points.back().middle == estimateMedian(row.values).median);
    CHECK(
        target.topics.at(StudyTopic::Trials).tables.front().table.rows.back().at(3).words.empty());
}

TEST_CASE("running trials are compared at one time, and get no winner")
{
    std::vector<CampaignHistory> campaigns = StudiedProject({.targets = {"a:b"}}).read();
    for (TrialHistory& each : campaigns.front().trials)
        each.trial.state = TrialState::Running;
    std::vector<Snapshot>& slowest = campaigns.front().trials.back().snapshots;
    slowest.resize(11);
    const Contest contest = contestsOf(campaigns, Yardstick::Branches).front();
    CHECK(contest.cutAt == 600);
    CHECK(contest.figuresOf(contest.entrants.front(), Yardstick::Branches).front() ==
          campaigns.front().trials.front().snapshots.at(10).coverage.value().branches);
    CHECK(contest.duels.front().p < 0.05);
    CHECK(contest.winnerOf(contest.duels.front(), 0.05) == nullptr);
}

TEST_CASE("the matrices count what one fuzzer covers and another does not")
{
    std::vector<CampaignHistory> campaigns =
        StudiedProject({.fuzzers = {"a", "b", "c"}, .targets = {"t:u"}, .repetitions = 2}).read();
    const std::vector<std::optional<BranchSet>> sets{
        BranchSet{1, 2}, BranchSet{1, 3, 4}, BranchSet{1}, BranchSet{1, 5}, {}, {}};
    for (std::size_t index = 0; index < sets.size(); ++index)
        campaigns.front().trials.at(index).branches = sets[index];
    const TargetStudy study = studyCampaigns(campaigns).targets.front();
    const auto& unique = chartIn<chart::Matrix>(study, StudyTopic::Matrices).cells;
    CHECK(!unique[0][0]);
    CHECK(unique[0][1].value().text == "3");
    CHECK(unique[1][0].value().text == "1");
    CHECK(unique[2][0].value().text.empty());
    const auto& relative = chartIn<chart::Matrix>(study, StudyTopic::Matrices, 1).cells;
    CHECK(relative[0][0].value().text == "62.5%");
    CHECK(relative[1][0].value().text == "25.0%");
}

TEST_CASE("a long campaign is thinned, and every chart stays within its drawing")
{
    const StudiedProject project({.fuzzers = {"libfuzzer", std::string(90, 'w')},
                                  .targets = {"a:b"},
                                  .repetitions = 2,
                                  .seconds = 2 * 86400,
                                  .lastTrialFails = true});
    const TargetStudy study = studyCampaigns(project.read()).targets.front();
    CHECK(chartIn<chart::Curves>(study, StudyTopic::Growth).curves.front().points.size() == 241);
    CHECK(chartIn<chart::Timeline>(study, StudyTopic::Bugs).lanes.front().events.size() == 4);
    for (const auto& [topic, section] : study.topics) {
        for (const chart::Chart& each : section.charts) {
            CAPTURE(each.key);
            const Size size{400, chart::heightFor(each, 400)};
            const auto isInside = [&](Point point) {
                return point.x >= 0 && point.x <= size.width && point.y >= 0 &&
                       point.y <= size.height;
            };
            const auto fits = [&](const chart::Shape& shape) {
                return match(
                    shape, [&](const chart::Dot& dot) { return isInside(dot.centre); },
                    [&](const chart::Text& text) { return isInside(text.at); },
                    [&](const auto& path) { return std::ranges::all_of(path.points, isInside); });
            };
            const chart::Drawing drawing = chart::layOut(each, size);
            CHECK(std::ranges::all_of(drawing.shapes, fits));
            CHECK(!drawing.targets.empty());
        }
    }
}

TEST_CASE("a refresh reads what is new")
{
    const StudiedProject project({.repetitions = 1});
    const auto store = project.backends.openCampaigns(project.folder, OpenMode::Existing);
    CampaignHistory history = readHistory(*store, 0);
    store->addSnapshots(1, std::vector<Snapshot>{{.seconds = 4000, .edges = 7}});
    refreshHistory(history, *store);
    CHECK(history.trials.front().snapshots == store->snapshots(1));
    CHECK(history.trials.front().snapshots.back().edges == 7);
}

TEST_CASE("campaigns of two projects are compared read-only, with their differences shown")
{
    const StudiedProject one;
    const StudiedProject other({.fuzzers = {"libfuzzer"}, .seconds = 1800});
    const std::string before = readBytes(other.folder / projectFileName);
    const std::vector<CampaignPlace> places{
        {one.folder}, placeNamedBy(other.folder / "campaigns/1"), {one.folder, 1}};
    const CampaignStudy study = studyCampaigns(readHistories(places, one.backends));
    CHECK(readBytes(other.folder / projectFileName) == before);

    const auto& rows =
        chartIn<chart::BoxPlot>(study.targets.front(), StudyTopic::Distributions).rows;
    REQUIRE(rows.size() == 3);
    CHECK(rows.back().series.name == "libfuzzer [B]");
    CHECK(saidIn(study.overview) == Mentioning("were not run alike"));
    const std::vector<doc::Phrase>& first = study.overview.tables.back().table.rows.front();
    CHECK(inWords(first.at(1).words) == "1 h");
    CHECK(inWords(first.at(2).words) == "30 min");
}

TEST_CASE("the report needs nothing from outside, keeps names as text, and has no dead link")
{
    const StudiedProject project({.fuzzers = {"<script>", "b\"&"}, .targets = {"../<i>:x"}});
    const std::vector<Path> files = writeCampaignReport({{{project.folder}}}, project.backends, {});
    const Path folder = project.folder / "campaigns/1/report";
    REQUIRE(files.front() == folder / "index.html");
    const std::string page = readText(files.front());
    CHECK(page == Mentioning("<svg"));
    CHECK(page == Mentioning("&lt;script&gt;"));
    for (const char* absent : {"<script", "<i>", "src=", "<link", "nan"})
        CHECK(page.find(absent) == std::string::npos);

    std::string listing;
    for (std::size_t at = page.find("href=\""); at != std::string::npos;
         at = page.find("href=\"", at)) {
        at += 6;
        const std::string address = page.substr(at, page.find('"', at) - at);
        CAPTURE(address);
        if (address.starts_with('#'))
            CHECK(page.find("id=\"" + address.substr(1) + '"') != std::string::npos);
        else
            CHECK(std::ranges::count(files, folder / address) == 1);
        if (address.starts_with("coverage/"))
            listing = readText(folder / address);
    }
    CHECK(listing == Mentioning("<td>◐</td><td>5/5</td><td>5/5</td><td>    if (c &lt; 3)</td>"));
    CHECK(listing == Mentioning("<td>✗</td><td>0/5</td>"));
    CHECK(writeCampaignReport({{{project.folder}}}, project.backends, {}) == files);
}

TEST_CASE("the rules give the same stops on a campaign and on the CSV files written from it")
{
    const StudiedProject project({.targets = {"a:b"}, .repetitions = 2, .lastTrialFails = true});
    SaturationRequest request{.sources = {project.folder},
                              .settings = {.warmUpSeconds = 60},
                              .csvFolder = project.scratch / "csv"};
    const SaturationResult stored = applyStoppingRules(request, project.backends);
    CHECK(saidIn(stored.section) == Mentioning("is met in 3 of 3 trials"));
    CHECK(saidIn(stored.section) == Mentioning("the fuzzer is libfuzzer, not AFL++"));
    CHECK(saidIn(stored.section) == Mentioning("#2 failed, and is left out"));

    request.sources = {std::exchange(request.csvFolder, {})};
    const Saturation written = applyStoppingRules(request, project.backends).saturation;
    CHECK(written.comparison.front().secondsSaved ==
          stored.saturation.comparison.front().secondsSaved);
    CHECK(written.runs.front().mad == stored.saturation.runs.front().mad);
    CHECK(stored.saturation.comparison.front().bugsLost > 0);
    CHECK(!written.comparison.front().bugsLost);
}

} // namespace
} // namespace assay::test
