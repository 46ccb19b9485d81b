#include "tests/support/trap_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Codes = std::vector<std::string>;

constexpr double brief = 0.3; // seconds of campaign

TEST_CASE("a sound plan passes the quick gates, and those left out say that they did not run")
{
    const Certified run = runTrap(trapPlan("sound"), brief);
    for (const Gate gate :
         {Gate::Emit, Gate::D1, Gate::D3, Gate::D5, Gate::D6, Gate::D7, Gate::D8}) {
        CAPTURE(wordFor(gate));
        CHECK(gateOf(run, gate).outcome() == Outcome::Pass);
        CHECK(codesOf(run, gate).empty());
        CHECK_FALSE(gateOf(run, gate).evidence().empty());
    }
    for (const Gate gate : {Gate::D2, Gate::D4, Gate::D10, Gate::D11})
        CHECK(gateOf(run, gate).reason()->id == "gateLeftForLater");
    CHECK(gateOf(run, Gate::D9).outcome() == Outcome::NotApplicable);
    CHECK(run.certificate.campaign->edges == std::ssize(run.edges));
}

TEST_CASE("EMIT fails, with the diagnostic, on a harness that does not compile or link")
{
    for (const std::string name : {"undeclared", "absent"}) {
        const Function missing = function("int", name, {}, Role::Consume);
        const Certified run =
            runTrap(trapPlan({CallBuilder("call", missing, {})}).declare({missing}));
        REQUIRE(codesOf(run, Gate::Emit) == Codes{"EMIT.BUILD_FAILED"});
        const Violation& violation = gateOf(run, Gate::Emit).violations()[0];
        CHECK(inWords(violation.message).c_str() == doctest::Contains(name.c_str()));
        CHECK(violation.place.id == (name == "undeclared" ? "call" : ""));
        CHECK(gateOf(run, Gate::D7).outcome() == Outcome::NotRun);
    }
}

TEST_CASE("EMIT fails on a plan that cannot be written as source")
{
    const Certified run = runTrap(trapPlan({trap("measure", {value::Input{"undeclared"}})}));
    CHECK(codesOf(run, Gate::Emit) == Codes{"EMIT.REFUSED"});
    CHECK(gateOf(run, Gate::D1).outcome() == Outcome::NotRun);
    CHECK_FALSE(run.certificate.build);
}

TEST_CASE("D1 blocks a call that the optimiser removes, unless the function is inline")
{
    const std::vector<Value> input{value::Input{"in"}, value::LengthOf{"in"}};
    const condition::Compare never{value::Number{"1"}, Comparison::Equal, value::Number{"2"}};
    Plan plan = trapPlan({trap("also_sound", input), when("never", never, {trap("sound", input)})});
    const Certified run = runTrap(plan);
    REQUIRE(codesOf(run, Gate::D1) == Codes{"D1.CALL_ELIDED"});
    CHECK(gateOf(run, Gate::D1).violations()[0].place.id == "sound");

    plan.functions["sound"].isInline = true;
    CHECK(gateOf(runTrap(plan), Gate::D1).outcome() == Outcome::Pass);
}

TEST_CASE("D3 blocks a fault on a valid or the empty input, and keeps that input")
{
    for (const auto& [function, input] :
         {std::pair{"rejects_valid", "valid"}, {"rejects_empty", ""}}) {
        const Certified run = runTrap(trapPlan(function));
        CHECK(codesOf(run, Gate::D3) == Codes{"D3.VALID_INPUT_CRASH"});
        REQUIRE(run.certificate.faults.size() == 1);
        CHECK(run.certificate.faults[0].topFrame == function);
        CHECK(keptInput(run.certificate.faults[0]) == input);
        CHECK(run.certificate.platforms.at(0).outcome == Outcome::Fail);
    }
}

TEST_CASE("D3 only warns of a library's crash on a trivial input, if other inputs run cleanly")
{
    const Certified run = runTrap(trapPlan("rejects_run"));
    CHECK(codesOf(run, Gate::D3) == Codes{"D3.TRIVIAL_INPUT_CRASH"});
    CHECK(gateOf(run, Gate::D3).outcome() == Outcome::Pass);
    CHECK(keptInput(run.certificate.faults.at(0)) == std::string(32, 'A'));

    CHECK(codesOf(runTrap(trapPlan("rejects_any")), Gate::D3) == Codes{"D3.VALID_INPUT_CRASH"});
}

TEST_CASE("a campaign in which no input ever returns has no figure for edges")
{
    const Certified run = runTrap(trapPlan("rejects_empty"), brief);
    CHECK_FALSE(run.certificate.campaign->edges);
    CHECK(codesOf(run, Gate::D8) == Codes{"D8.FAULT_FOUND", "D8.CUT_SHORT"});
}

TEST_CASE("D3 has not run when no valid input gets past the knobs, and D7 warns of the short limit")
{
    Plan plan = trapPlan("sound");
    plan.knobs.maxLength = 3;
    const Certified run = runTrap(plan);
    CHECK(gateOf(run, Gate::D3).outcome() == Outcome::NotRun);
    CHECK(gateOf(run, Gate::D8).outcome() == Outcome::NotRun);
    REQUIRE(codesOf(run, Gate::D7) == Codes{"D7.DEFAULT_MAX_LEN"});
    CHECK(applyEdits(plan, gateOf(run, Gate::D7).violations()[0].fix.edits).knobs == Knobs());
}

TEST_CASE("undefined behaviour in the library is recorded and warned of, and stops nothing")
{
    const Certified run = runTrap(trapPlan("wraps"), brief);
    CHECK(codesOf(run, Gate::D3) == Codes{"D3.UNDEFINED_BEHAVIOUR"});
    CHECK(codesOf(run, Gate::D8).at(0) == "D8.FAULT_FOUND");
    CHECK(gateOf(run, Gate::D8).outcome() == Outcome::Pass);
    REQUIRE(run.certificate.faults.size() == 1);
    CHECK(run.certificate.faults[0].kind == "signed-integer-overflow");
    CHECK(run.certificate.campaign->executions > 100);
}

TEST_CASE("a pointer check that is left out by default runs when the knobs name it")
{
    Plan plan = trapPlan("misaligns");
    CHECK(runTrap(plan).certificate.faults.empty());
    plan.knobs.sanitizers.emplace_back("alignment");
    CHECK(runTrap(plan).certificate.faults.at(0).kind == "misaligned-pointer-use");
}

TEST_CASE("D5 warns of a slow execution, and blocks when even the shortest inputs are hopeless")
{
    const Certified slow = runTrap(trapPlan("slow"));
    CHECK(codesOf(slow, Gate::D5) == Codes{"D5.TOO_SLOW"});
    CHECK(gateOf(slow, Gate::D5).outcome() == Outcome::Pass);

    Plan plan = trapPlan("crawls");
    plan.knobs.timeoutSeconds = 1;
    CHECK(gateOf(runTrap(plan), Gate::D5).outcome() == Outcome::Fail);
}

TEST_CASE("D6 warns when only some replays of an input fault, and blocks if the harness does it")
{
    const Certified run = runTrap(trapPlan("moody"));
    CHECK(gateOf(run, Gate::D3).outcome() == Outcome::Pass);
    CHECK(codesOf(run, Gate::D6) == Codes{"D6.FLAKY"});
    CHECK(gateOf(run, Gate::D6).outcome() == Outcome::Pass);

    Plan plan = trapPlan("sound");
    plan.rawBlocks = {{.id = "raw", .code = "{ static int n; if (++n == 9) __builtin_trap(); }"}};
    CHECK(gateOf(runTrap(plan), Gate::D6).outcome() == Outcome::Fail);
}

TEST_CASE("D7 blocks knobs that admit no input or leave no detector on, and its fix mends them")
{
    for (const auto& [knobs, code] : {std::pair{Knobs{.minLength = 70000}, "D7.NO_INPUT"},
                                      {Knobs{.sanitizers = {}}, "D7.NO_DETECTOR"}}) {
        Plan plan = trapPlan("sound");
        plan.knobs = knobs;
        const Certified run = runTrap(plan);
        REQUIRE(codesOf(run, Gate::D7) == Codes{code});
        CHECK(gateOf(run, Gate::D7).outcome() == Outcome::Fail);
        CHECK(applyEdits(plan, gateOf(run, Gate::D7).violations()[0].fix.edits).knobs == Knobs());
    }
}

TEST_CASE("D8 warns when the library has almost no edges to cover, or no more to find")
{
    CHECK(codesOf(runTrap(trapPlan("idle"), brief), Gate::D8) == Codes{"D8.NO_COVERAGE"});
    const Plan plan = trapPlan("sound");
    const Certified again = runTrap(plan, brief, runTrap(plan, brief).corpus);
    CHECK(codesOf(again, Gate::D8) == Codes{"D8.COVERAGE_PLATEAU"});
}

TEST_CASE("D8 keeps the library's crash once, warns, goes on, and remembers it for the next run")
{
    const Plan plan = trapPlan("reads_past");
    const Certified run = runTrap(plan, 2, {"\377past", "\377past again"});
    CHECK(gateOf(run, Gate::D8).outcome() == Outcome::Pass);
    CHECK(codesOf(run, Gate::D8).at(0) == "D8.FAULT_FOUND");
    REQUIRE(run.certificate.faults.size() == 1);
    const Fault& fault = run.certificate.faults[0];
    CHECK(fault.kind == "heap-buffer-overflow");
    CHECK(fault.step == "reads_past");
    CHECK(fault.report.c_str() == doctest::Contains("in reads_past "));
    CHECK(keptInput(fault) == "\377past");
    CHECK(std::ranges::count(run.corpus, "\377past") == 0);

    CHECK(runTrap(plan).certificate.faults == run.certificate.faults);
}

TEST_CASE("edges are the library's, and have the same ids in different harnesses")
{
    const std::vector<Value> input{value::Input{"in"}, value::LengthOf{"in"}};
    const std::vector<std::string> all{"x", "a", "aa\1", "aaa"};
    const EdgeSet one = runTrap(trapPlan("sound"), brief, all).edges;
    const EdgeSet other = runTrap(trapPlan("idle"), brief).edges;
    const EdgeSet both =
        runTrap(trapPlan({trap("idle", input), trap("sound", input)}), brief, all).edges;

    EdgeSet merged;
    std::ranges::merge(one, other, std::back_inserter(merged));
    CHECK(other.size() == 1);
    CHECK(merged == both);
}

} // namespace
} // namespace assay::test
