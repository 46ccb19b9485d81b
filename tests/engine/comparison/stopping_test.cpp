#include "engine/campaign/target_rig.h"
#include "engine/certify/trial_records.h"
#include "engine/export/export.h"
#include "engine/project/import_plan.h"
#include "engine/stopping/published_csv.h"
#include "engine/stopping/saturation.h"
#include "engine/verify/diff.h"
#include "engine/verify/integrity.h"
#include "model/format/plan_file.h"
#include "tests/support/certified_library.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

constexpr double hour = secondsAnHour;
constexpr DigitCounts published{5247, 9342, 5474, 3852, 2962, 1411, 747, 783, 521};
constexpr DigitCounts lawful{301, 176, 125, 97, 79, 67, 58, 51, 46};
const std::string header = "Time,corpus_count,total_gen,edges_found,1,2,3,4,5,6,7,8,9,MAD\n";
const std::string row =
    "61, 424, 30339, 1084,5247,9342,5474,3852,2962,1411,747,783,521,0.05240499579243556\n";

// A hundred hours. Its digits are lawful at 5 h and from `lawfulFrom`; it gains edges until 23 h,
// and a tenth of them at 60 h; it crashes at 30 h.
std::vector<Snapshot> hourlyTrial(int lawfulFrom)
{
    std::vector<Snapshot> snapshots;
    for (int hours = 0; hours <= 100; ++hours) {
        snapshots.push_back({.seconds = hours * hour,
                             .edges = hours >= 60 ? 1000 : 877 + std::min(hours, 23),
                             .crashes = hours >= 30 ? 1 : 0,
                             .digits = hours == 5 || hours >= lawfulFrom ? lawful : published,
                             .rarity = Rarity{hours * 1000, 4}});
    }
    return snapshots;
}

TEST_CASE("MAD is the published figure, and is not zero where nothing was counted")
{
    CHECK(madOf(published) == 0.05240499579243556);
    CHECK(!madOf(DigitCounts{}));
    CHECK(residualRiskOf({.rarity = Rarity{98, 0}}) == 0.01);
}

TEST_CASE("each rule stops at the first sample after the warm-up at which it holds")
{
    const std::vector<Snapshot> trial = hourlyTrial(40);
    CHECK(firstStop({}, trial) == 40U);
    CHECK(firstStop({}, hourlyTrial(0)) == 24U);
    CHECK(!firstStop({}, hourlyTrial(101)));
    CHECK(firstStop({.warmUpSeconds = 0}, trial) == 5U);
    CHECK(firstStop({.threshold = madOf(published)}, trial) == 24U);
    CHECK(firstStop({StoppingRule::CoveragePlateau, 2 * hour}, trial) == 25U);
    CHECK(firstStop({StoppingRule::CoveragePlateau, 38 * hour}, trial) == 98U);
    CHECK(firstStops(StoppingRule::CrashPlateau, std::array{hour, 24 * hour, 31 * hour, 99 * hour},
                     24 * hour, trial) == std::vector<std::size_t>{24, 24, 61});
    CHECK(firstStop({StoppingRule::CrashPlateau, 24 * hour}, trial) == 24U);
    CHECK(firstStop({StoppingRule::CrashPlateau, 31 * hour}, trial) == 61U);
    CHECK(firstStop({StoppingRule::ResidualRisk, 1e-4}, trial) == 40U);

    const std::vector<Snapshot> unmeasured{{.seconds = 0}, {.seconds = 99 * hour}};
    for (const StoppingRule rule : allOf<StoppingRule>())
        CHECK(!firstStop({rule}, unmeasured));
}

TEST_CASE("use outside the published setting is labelled")
{
    const std::vector<Snapshot> trial = hourlyTrial(40);
    CHECK(applyStoppingRule({}, trial, "aflplusplus") ==
          StoppingRecord{"benford", 0.012, 24 * hour, true, 40 * hour});
    CHECK(!applyStoppingRule({}, trial, "libfuzzer").inPublishedSetting);
    for (const StoppingChoice& choice :
         std::vector<StoppingChoice>{{.threshold = 0.02},
                                     {.warmUpSeconds = 60},
                                     {StoppingRule::CrashPlateau, 60},
                                     {StoppingRule::ResidualRisk}})
        CHECK(departuresFromPublished(choice, "aflplusplus").size() == 1);
}

TEST_CASE("rules are weighed across trials, and a trial that never meets one saves nothing")
{
    const std::vector<Snapshot> stops = hourlyTrial(40);
    std::vector<Snapshot> runsOn = hourlyTrial(101);
    for (Snapshot& snapshot : runsOn)
        snapshot.crashes.reset();
    const std::vector<RecordedRun> runs{{"a", "", stops, std::vector{30 * hour, 70 * hour}},
                                        {"b", "", runsOn}};
    const std::vector<RuleEffect> rows = studySaturation(runs, {}).comparison;
    REQUIRE(rows.size() == 28);

    const RuleEffect& benford = rows[0];
    CHECK(benford.stopped == 1);
    CHECK(benford.timeSaved == 0.3);
    CHECK(benford.coverageLost == 0.05);
    CHECK(benford.bugsLost == 1); // of the one trial whose bugs are known
    CHECK(rows[1].threshold == 2 * hour);
    CHECK(rows[1].timeSaved == 0.75);
    CHECK(rows[12].threshold == 24 * hour);
    CHECK(rows[13].timeSaved.value_or(0) == doctest::Approx(0.64));
    CHECK(rows[14].rule == StoppingRule::CrashPlateau);
    CHECK(rows[14].trials == 1);
}

TEST_CASE("the published CSV form is read, and written again byte for byte")
{
    const ScratchFolder folder;
    writeFile(folder / "a.csv", header + row);
    std::vector<Snapshot> trial = readPublishedCsv(folder / "a.csv");
    CHECK(trial == std::vector<Snapshot>{{.seconds = 61,
                                          .edges = 1084,
                                          .corpusFiles = 424,
                                          .generated = 30339,
                                          .digits = published}});
    CHECK(publishedCsvOf(trial) == header + row);

    std::string saved = "\xef\xbb\xbfMy trial\r\n\r\n" + header + row;
    std::ranges::replace(saved, ',', ';');
    writeFile(folder / "b.csv", saved);
    CHECK(readPublishedCsv(folder / "b.csv") == trial);

    writeFile(folder / "plot_data",
              "# relative_time, map_size, saved_crashes\n5, 1.5%, 1\n60, 2%, 3\n70, 2%, 4\n");
    addCrashesFromPlotData(trial, folder / "plot_data");
    CHECK(trial.front().crashes == 3);
}

TEST_CASE("a mistake in a trial's CSV is named")
{
    const ScratchFolder folder;
    const auto failureWith = [&](const std::string& text) {
        writeFile(folder / "t.csv", text);
        return failureOf([&] { readPublishedCsv(folder / "t.csv"); });
    };
    CHECK(failureWith(row) == Mentioning("no column 'Time'"));
    CHECK(failureWith("Time,1,2\n1,2,3") == Mentioning("no column '3'"));
    CHECK(failureWith(header) == Mentioning("no samples"));
    CHECK(failureWith(header + row + "70, 424") == Mentioning("line 3: the row has 2 cells"));
    CHECK(failureWith(header + "1,1,1,1,-5,1,1,1,1,1,1,1,1,0") == Mentioning("line 2: column '1'"));
    CHECK(failureWith(header + "1,1,1,1,5.000,1,1,1,1,1,1,1,1,0") == Mentioning("'5.000'"));
    CHECK(failureWith(header + row + "1,1,1,1,1,1,1,1,1,1,1,1,1,0") == Mentioning("goes back"));
}

void storeCampaignOf(const Plan& plan, const CertifiedLibrary& library, const StoppingRecord& rule)
{
    const Backends& backends = library.backends();
    const BuiltLibrary built = backends.toolchain->buildLibrary(plan.target, countingFlavour(),
                                                                library.project() / "cache", 1, {});
    const auto store = backends.openCampaigns(library.project(), OpenMode::Existing);
    const CampaignId id = store->addCampaign(
        {.name = "night",
         .subjects =
             {{"lib:parse", {.target = plan.target}, planDigest(plan), sourcesKeyOf(built)}},
         .state = CampaignState::Finished});
    for (const TrialState state : {TrialState::Finished, TrialState::Failed}) {
        const TrialId trial = store->addTrial({.campaign = id,
                                               .fuzzer = "libfuzzer",
                                               .target = "lib:parse",
                                               .state = state,
                                               .stopping = rule});
        store->addSnapshots(trial, std::vector<Snapshot>{{.seconds = 90, .executions = 5000}});
    }
}

TEST_CASE("a new, sealed certificate records the trials and their rule")
{
    const CertifiedLibrary library;
    const Plan plan = library.plan();
    const StoredCertificate before = library.certify(plan);
    const StoppingRecord rule{"benford", 0.012, 60, false, 90};
    storeCampaignOf(plan, library, rule);
    const auto record = [&] {
        return recordTrialsOnCertificates({library.project()}, library.backends());
    };

    const RecordedTrials recorded = record();
    REQUIRE(recorded.certificates.size() == 1);
    const Path file = recorded.certificates.front();
    const Integrity integrity = checkIntegrity(file, {});
    CHECK(integrity.seal.check.outcome == Outcome::Pass);
    CHECK(std::get<Certificate>(integrity.certificate.value()).trials ==
          std::vector<TrialRecord>{{"night", "libfuzzer", "", {90, 5000}, {}, {}, rule}});
    CHECK(record().certificates.empty());

    const CertificateDiff diff = diffCertificates(DiffRequest{before.file, file});
    REQUIRE(diff.changes.size() == 1);
    CHECK(diff.changes.front().after == "1, 90 s, benford");
    exportCertificate({.source = file, .output = library / "c.html"}, library.backends(), {});
    CHECK(readText(library / "c.html") ==
          Mentioning("met at 1 min 30 s (outside the published setting)"));

    const auto trialsCarriedOver = [&] {
        const auto project = library.backends().openProject(library.project(), OpenMode::Existing);
        Certificate next = before.certificate;
        carryTrialsOver(next, importPlan(*project, plan), *project);
        return next.trials.size();
    };
    CHECK(trialsCarriedOver() == 1);

    // The same plan is certified again, on sources that the trials never ran on.
    writeFile(library.root() / "src/lib.c", "int lib_parse(const char *text) { return *text; }\n");
    CHECK(trialsCarriedOver() == 0);
    library.certify(plan);
    CHECK(record().certificates.empty());
    CHECK(record().remarks.size() == 1);
}

} // namespace
} // namespace assay::test
