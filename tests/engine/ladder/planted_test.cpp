// The evidence behind the rungs. tests/engine/triage checks every defect's blame and rung.
#include "tests/support/ladder_bench.h"
#include "tests/support/planted_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Offsets = std::vector<std::int64_t>;

const PlantedLibrary& planted()
{
    static const PlantedLibrary library;
    return library;
}

FindingOrigin withMemorySanitizer(FindingOrigin origin)
{
    origin.knobs.sanitizers = {"memory"};
    return origin;
}

const Finding& judgedDefect(const std::string& name)
{
    static LadderBench bench(planted().harnessOrigin());
    static LadderBench unset(withMemorySanitizer(planted().harnessOrigin()));
    static std::map<std::string, Finding> findings;
    if (!findings.contains(name))
        findings[name] =
            (name == "uninitialised" ? unset : bench).judged(plantedDefect(name).input());
    return findings.at(name);
}

Oracle confirmedBy(const std::string& name)
{
    const std::vector<SecondOpinion>& opinions = judgedDefect(name).judgement->opinions;
    REQUIRE(!opinions.empty());
    CHECK(opinions.back().outcome == Outcome::Pass);
    return opinions.back().oracle;
}

TEST_CASE("an uninitialised read of the library's own memory reaches rung 3")
{
    CHECK(judgedDefect("uninitialised").judgement->rung == 3);
}

TEST_CASE("each kind of memory has a second oracle that sees it")
{
    CHECK(confirmedBy("read") == Oracle::GuardPages);
    CHECK(confirmedBy("use-after-free") == Oracle::GuardPages);
    CHECK(confirmedBy("double-free") == Oracle::GuardPages);
    CHECK(confirmedBy("title-copy") == Oracle::BoundsChecks);
    CHECK(confirmedBy("uninitialised") == Oracle::Valgrind);
}

TEST_CASE("the bytes that control an access are found, and not those that only lead to it")
{
    CHECK(bytesControlling(judgedDefect("read"), Controlled::Address) == Offsets{2});
    CHECK(bytesControlling(judgedDefect("write"), Controlled::Address) == Offsets{2});
    CHECK(bytesControlling(judgedDefect("write"), Controlled::Value) == Offsets{3});
    CHECK(bytesControlling(judgedDefect("name-copy"), Controlled::Value) ==
          Offsets{10, 11, 12, 13, 14});
    CHECK(bytesControlling(judgedDefect("code-pointer"), Controlled::CodePointer) ==
          Offsets{10, 11, 12, 13, 14, 15});
    CHECK(judgedDefect("two-paths").judgement->control.at(0).bytes.empty());
}

TEST_CASE("a flaky fault has a rate, and a hang is not waited out ten times")
{
    CHECK(judgedDefect("read").judgement->reproduction == Reproduction{10, 10, 0});
    CHECK(judgedDefect("hang").judgement->reproduction == Reproduction{2, 2, 0});
    const Judgement& flaky = *judgedDefect("flaky").judgement;
    const bool wasLucky = flaky.reproduction->rate() == 1; // one time in 1,024
    CHECK(codesOf(flaky.gates, FindingGate::F1).empty() == wasLucky);
}

TEST_CASE("a plan's finding is judged like a harness's")
{
    LadderBench bench(planted().planOrigin());
    const Finding finding = bench.judged(plantedDefect("input-read").input());
    CHECK(finding.judgement->blame.party == Party::Library);
    CHECK(finding.judgement->rung == 3);
}

TEST_CASE("a built fuzzer allows no second oracle, and its addresses move")
{
    const Path fuzzer = planted().build("clang-19", {"-g", "-fsanitize=address,fuzzer"}, "fuzzer");
    LadderBench bench({.kind = SubjectKind::LibFuzzer, .name = "fuzzer", .file = fuzzer});
    const Finding finding = bench.judged(plantedDefect("read").input());
    const Judgement& judgement = *finding.judgement;
    CHECK(judgement.blame.party == Party::Library);
    CHECK(judgement.rung == 2);
    CHECK(outcomeOf(judgement.gates, FindingGate::F4) == Outcome::NotRun);
    CHECK(outcomeOf(judgement.gates, FindingGate::F5) == Outcome::NotRun);
    CHECK(bytesControlling(finding, Controlled::Address) == Offsets{2});
    CHECK(outcomeOf(bench.audit({finding}), FindingGate::A2) == Outcome::NotRun);
    CHECK(outcomeOf(bench.audit({finding}), FindingGate::A5) == Outcome::NotRun);
}

} // namespace
} // namespace assay::test
