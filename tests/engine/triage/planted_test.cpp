// One triage of the planted library, from crashing files to rungs.
#include "app/wiring/wiring.h"
#include "engine/triage/triage.h"
#include "tests/support/planted_library.h"

#include <doctest/doctest.h>
#include <set>

namespace assay {
namespace {

std::set<std::string> writeCrashes(const test::PlantedDefect& defect, const Path& folder)
{
    std::set<std::string> files;
    const std::size_t count = std::max<std::size_t>(2, defect.records.size());
    for (std::size_t variant = 1; variant <= count; ++variant) {
        const Path file = folder / (defect.name + "-" + std::to_string(variant));
        writeFile(file, defect.input(variant));
        files.insert(file);
    }
    return files;
}

std::set<std::string> filesOf(const Finding& finding)
{
    std::set<std::string> files;
    for (const FindingInput& input : finding.inputs)
        files.insert(input.sources.begin(), input.sources.end());
    return files;
}

void checkPlaced(const Finding& finding, const test::PlantedDefect& defect)
{
    CHECK(finding.crash.kind == defect.kind);
    CHECK(wordFor(finding.crash.faultClass) == wordFor(defect.faultClass));
    if (!defect.topFrame.empty())
        CHECK(finding.crash.topFrame == defect.topFrame);
    CHECK(!finding.whyOneGroup.empty());
    REQUIRE(finding.minimised);
    CHECK(finding.minimised->size < finding.minimised->originalSize);

    REQUIRE(finding.judgement);
    const Judgement& judged = *finding.judgement;
    INFO(inWords(judged.blame.why));
    INFO(inWords(judged.rungs.at(std::min(judged.rung + 1, topRung)).needs));
    CHECK(wordFor(judged.blame.party) == (defect.harnessAtFault ? "harness" : "library"));
    CHECK(judged.rung >= defect.lowestRung);
    CHECK(judged.rung <= defect.highestRung);
    if (defect.name != "flaky")
        CHECK(judged.reproduction.value().rate() == 1);
}

TEST_CASE("each planted defect is grouped, blamed and placed rightly")
{
    const test::PlantedLibrary library;
    const ScratchFolder folder;
    std::map<std::string, std::set<std::string>> written;
    for (const test::PlantedDefect& defect : test::plantedDefects())
        written[defect.name] = writeCrashes(defect, folder / "crashes");
    writeFile(folder / "crashes/harmless", "no record here");

    const TriageResult result = triage({.subject = library.harnessFile(),
                                        .inputs = {folder / "crashes"},
                                        .target = library.request(),
                                        .options = {folder / "project"},
                                        .timeoutSeconds = 2},
                                       wireBackends(), {});

    CHECK(result.findings.size() == test::plantedDefects().size());
    for (const test::PlantedDefect& defect : test::plantedDefects()) {
        INFO(defect.name);
        const auto finding = std::ranges::find(result.findings, written[defect.name], filesOf);
        CHECK(finding != result.findings.end());
        if (finding != result.findings.end())
            checkPlaced(*finding, defect);
        CHECK(readBytes(*written[defect.name].begin()) == defect.input(1));
    }
    REQUIRE(result.passedOver.size() == 1);
    CHECK(result.passedOver[0].file == folder / "crashes/harmless");
    CHECK(result.audit.size() == 5);
}

} // namespace
} // namespace assay
