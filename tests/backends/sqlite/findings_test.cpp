#include "backends/sqlite/database.h"
#include "backends/sqlite/sqlite_findings.h"
#include "engine/project/file_name.h"
#include "engine/triage/finding_store.h"
#include "model/message/texts/triage.def"
#include "tests/backends/sqlite/sample_project.h"
#include "tests/support/sample_certificate.h"

#include <doctest/doctest.h>
#include <thread>

namespace assay::test {
namespace {

Finding fullFinding(const Path& project)
{
    const OwnedFrames stack{{{"memcpy"}, Owner::Runtime},
                            {{"f", SourceLocation{project / "f.c", 3}}, Owner::Library}};
    return {
        .signature = "0123456789abcdef",
        .crash = {.kind = "heap-buffer-overflow",
                  .faultClass = FaultClass::Overflow,
                  .access = {AccessKind::Write, UINT64_MAX, 4, {{MemoryArea::Stack, 8, -2, "v"}}},
                  .stack = stack,
                  .freedBy = stack,
                  .report = "not UTF-8: \xff\n"},
        .origin = {.kind = SubjectKind::Harness,
                   .name = "h.c",
                   .text = "int x;",
                   .target = exampleTarget(),
                   .build = BuildRecord{.compiler = "clang"},
                   .campaignSeconds = 8},
        .whyOneGroup = {text::groupPaths(2)},
        .inputs = {{"aa", 3, "files/aa", {"/crashes/it's"}}},
        .minimised = MinimisedInput{"bb", 1, "files/bb", 3, 17, false},
        .judgement = Judgement{.rung = 2},
        .status = FindingStatus::Reported,
        .notes = {{"'; DROP TABLE findings", "ann", "now"}},
        .overridden = FindingOverride{5, Party::Harness, "why"},
        .rechecks = {{RecheckOutcome::Fixed, verbatim("gone")}},
        .bisection = FindingBisection{.commit = "abc"}};
}

TEST_CASE_FIXTURE(SampleProject,
                  "a finding comes back whole, and follows its project when it moves")
{
    const FindingId id =
        openSqliteFindings(folder, OpenMode::Existing)->addFinding(fullFinding(folder));
    project.reset();
    const Path moved = scratch / "moved";
    std::filesystem::rename(folder, moved);
    Finding expected = fullFinding(moved);
    expected.id = id;
    CHECK(openSqliteFindings(moved, OpenMode::Existing)->finding(id) == expected);
}

TEST_CASE_FIXTURE(SampleProject,
                  "a project from before findings keeps all that it had, and takes them")
{
    const StoredPlan stored = add(planNamed("p"));
    project->saveCertificate(stored.id, sampleCertificate(stored.plan));
    project.reset();
    sqlite::Database(folder / projectFileName)
        .runScript(
            "DROP TABLE sightings; DROP TABLE finding_routes; DROP TABLE finding_origins; "
            "DROP TABLE findings; DROP TABLE triage_settings; DROP TABLE snapshots; DROP TABLE "
            "trial_metrics; DROP TABLE trial_bugs; DROP TABLE trial_coverage; DROP TABLE "
            "trial_inputs; DROP TABLE trials; DROP TABLE campaigns; PRAGMA user_version = 1");

    const auto store = openSqliteFindings(folder, OpenMode::Existing);
    CHECK(store->findings().empty());
    CHECK(!store->knownBugs());
    CHECK(store->addFinding(fullFinding(folder)) == 1);
    reopen();
    CHECK(project->plan(stored.id)->plan == stored.plan);
    CHECK(project->certificate(stored.id)->certificate == sampleCertificate(stored.plan));
}

TEST_CASE_FIXTURE(SampleProject,
                  "two programs that change one finding lose nothing of each other's")
{
    const auto store = openSqliteFindings(folder, OpenMode::Existing);
    const FindingId id = store->addFinding({});
    const auto addNotes = [&] {
        const auto own = openSqliteFindings(folder, OpenMode::Existing);
        for (int count = 0; count < 10; ++count)
            own->update(id, [](Finding& finding) { finding.notes.push_back({"note"}); });
    };
    {
        const std::jthread one(addNotes);
        const std::jthread other(addNotes);
    }
    CHECK(store->finding(id)->notes.size() == 20);
}

TEST_CASE_FIXTURE(SampleProject, "work that fails half way leaves no finding")
{
    const auto store = openSqliteFindings(folder, OpenMode::Existing);
    const auto addAndFail = [&] {
        store->update(store->addFinding({}) + 1, [](Finding& /*finding*/) {});
    };
    CHECK_THROWS(store->inOneTransaction(addAndFail));
    CHECK(store->findings().empty());
}

} // namespace
} // namespace assay::test
