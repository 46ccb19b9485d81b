#include "app/wiring/wiring.h"
#include "engine/campaign/campaigns.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

CampaignFile parsed(std::string_view yaml, const Path& file = "/none/campaign.yaml")
{
    return wireBackends().campaignFileReader->parse(yaml, file);
}

constexpr std::string_view everyKey = R"(
labels: [nightly, "a: b"]
fuzzers:
  - libfuzzer
  - &shallow
    id: shallow
    parent: libfuzzer
    runtime: {args: [-mutate_depth=2], env: {DEPTH: 2}}
    build: {env: {CFLAGS: -DA -DB, CC: gcc}}
  - id: shallower
    parent: shallow
    runtime: {args: -max_len=9}
    mutator: fix.c
    allowed_fuzz_targets: [lib:parse]
    source_dependencies: [x]
  - <<: *shallow
    id: old
    replay_trials:
      lib:parse: [runs/one, /runs/two]
fuzz_targets:
  - lib:parse
  - plans/print.plan.json
  - {id: "lib:mine", harness: fuzz.c, sources: [src], define: X=1, link: m, timeout_s: 0.5}
build: {jobs: 6}
run:
  time_seconds: 86_400
  repetitions: 3
  parallel_jobs: 8
  memory: 1.5g
  memory_swap: 2g
  snapshot: {every_seconds: 900, jobs: 2, export_every_ticks: 0}
  stop: {rule: residual_risk, threshold: 1e-7}
  triage: group
)";

TEST_CASE("a campaign's file is read in full, and what has no effect is named")
{
    const CampaignFile file = parsed(everyKey);
    REQUIRE(file.mistakes.empty());
    const CampaignSpec& spec = file.spec;
    CHECK(spec.fuzzers.at(2) == CampaignFuzzer{"shallower",
                                               "libfuzzer",
                                               {"-mutate_depth=2", "-max_len=9"},
                                               {{"DEPTH", "2"}},
                                               {"-DA", "-DB"},
                                               "/none/fix.c",
                                               {"lib:parse"}});
    CHECK(spec.fuzzers.at(3).parent == "libfuzzer");
    CHECK(spec.fuzzers.at(3).replayTrials.at("lib:parse") == Words{"/none/runs/one", "/runs/two"});
    CHECK(spec.targets.at(1) == CampaignTarget{"print", "/none/plans/print.plan.json"});
    CHECK(spec.targets.at(2).library.sources == Words{"/none/src"});
    CHECK(spec.targets.at(2).timeoutSeconds == 1);
    CHECK(spec.seconds == 86400);
    CHECK(spec.memoryBytes == 1536 * mebibyte);
    CHECK(spec.stopping == StoppingChoice{StoppingRule::ResidualRisk, 1e-7});

    std::string remarks;
    for (const Message& remark : file.remarks)
        remarks += inWords(remark);
    for (const char* key : {"CC, on line 9", "source_dependencies, on line 15", "build, on line 24",
                            "memory_swap, on line 30"})
        CHECK(remarks == Mentioning(key));

    CHECK(parsed(wireBackends().campaignFileReader->write(spec), "/other/c.yaml").spec == spec);
}

TEST_CASE("a target may be defined in a benchmark's own file")
{
    const ScratchFolder folder;
    writeFile(folder / "benchmarks/lib/benchmark.yaml",
              "benchmark: lib\nfuzz_targets:\n  one: {harness: one.c}\n  two:\n    timeout: 1\n");
    const CampaignFile file = parsed("fuzzers: libfuzzer\nfuzz_targets:\n- lib:one\n- lib:two\n",
                                     folder / "configs/c.yaml");
    CHECK(file.spec.targets.at(0).file == folder / "benchmarks/lib/one.c");
    REQUIRE(file.mistakes.size() == 1);
    CHECK(file.mistakes[0].line == 4);
    CHECK(inWords(file.mistakes[0].what) == Mentioning("benchmark.yaml, line 5"));
}

TEST_CASE("each kind of mistake is named with its line")
{
    const std::string start = "fuzzers: [libfuzzer]\nfuzz_targets: [a:b]\nrun:\n";
    for (const std::string line :
         {"  time_seconds: 5m", "  time_seconds: -1", "  time_seconds: .nan", "  repetitions: 1.5",
          "  repetition: 1", "  memory: lots", "  snapshot: 60", "  stop: never", "  memory: a: b",
          "run: {}"}) {
        CAPTURE(line);
        const CampaignFile file = parsed(start + line + "\n");
        REQUIRE(file.mistakes.size() == 1);
        CHECK(file.mistakes[0].line == 4);
    }
    CHECK(parsed(start + "  parallel_jobs: 2\n  snapshot: {jobs: 2}").mistakes.at(0).line == 5);
    CHECK(parsed("fuzzers:\r- id: a\r  parent: b\r- c\r").fuzzerLines == std::vector{3, 4});
    CHECK(parsed("").mistakes.size() == 2);
    CHECK(!parsed(std::string(100'000, '[')).mistakes.empty());
    CHECK(!parsed("&a {<<: [*a, *a, *a, *a, *a, *a, *a, *a, *a]}").mistakes.empty());
}

TEST_CASE_FIXTURE(Workspace, "every mistake is told before anything is built or stored")
{
    Plan blocked = leakingPlan();
    blocked.body.clear();
    writeFile(path() / "c.yaml",
              "\xEF\xBB\xBF"
              "fuzzers:\r\n  - libfuzer\r\nfuzz_targets:\r\n  - lib:parse\r\n  - gone.c\r\n  - " +
                  save(blocked) + "\r\nrun: {repetitions: 0}\r\n");
    const Reply reply = ask({"campaign", "c.yaml"});
    CHECK(reply.exitCode == 2);
    for (const char* part : {"c.yaml, line 2", "libfuzer", "line 4: lib:parse", "line 5",
                             "line 6: A static gate", "line 7: repetitions"})
        CHECK(reply.errors == Mentioning(part));
    CHECK(!isThere(path() / "assay-out"));
}

TEST_CASE("a missing file is named with the line of its own key")
{
    const CampaignFile file = parsed("fuzzers:\n- id: a\n  mutator: gone.c\n  parent: libfuzzer\n"
                                     "fuzz_targets:\n- id: one\n  harness: h.c\n"
                                     "- id: two\n  timeout_s: 1\n  harness: h.c\n");
    CHECK(std::ranges::equal(checkCampaign({.file = file}, wireBackends()), std::array{3, 7, 10},
                             {}, &CampaignMistake::line));
}

TEST_CASE("a spec from the dialog is held to the rules of a file")
{
    const CampaignRequest request{.file = {{.fuzzers = {{"libfuzzer"}}, .repetitions = 0}}};
    CHECK(checkCampaign(request, wireBackends()).size() == 2);
}

} // namespace
} // namespace assay::test
