#include "engine/dynamic_gates/planned_call.h"
#include "tests/support/trap_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

const value::Resource box{"box"};

Step makeBox()
{
    return trap("box_new", {}).binds("box");
}

Step freeBox()
{
    return trap("box_free", {box}).destroys("box").guardedBy("box");
}

// The id of the sentence that blames the harness, or "library". D8 and D9 must fail exactly on the
// first.
std::string blameFor(const Plan& plan)
{
    const Certified run = runTrap(plan, 0.1);
    REQUIRE(gateOf(run, Gate::Emit).outcome() == Outcome::Pass);
    const std::vector<Fault>& faults = run.certificate.faults;
    REQUIRE_FALSE(faults.empty());
    const auto blamed = std::ranges::find_if(
        faults, [](const Fault& fault) { return fault.harnessAtFault.has_value(); });
    const bool blocks = std::ranges::count(codesOf(run, Gate::D8), "D8.HARNESS_FAULT") > 0;
    CHECK(blocks == (blamed != faults.end()));
    CHECK(gateOf(run, Gate::D8).outcome() == (blocks ? Outcome::Fail : Outcome::Pass));
    CHECK(gateOf(run, Gate::D9).outcome() == (blocks ? Outcome::Fail : Outcome::Pass));
    return blamed == faults.end() ? "library" : blamed->harnessAtFault->id;
}

TEST_CASE("a fault in the harness's own code is the harness's")
{
    Plan plan = trapPlan("sound");
    plan.rawBlocks = {{.id = "raw", .code = "{ char *volatile nothing = 0; *nothing = 1; }"}};
    CHECK(blameFor(plan) == "blameTopFrame");
}

TEST_CASE("a read past bytes that came with no length is the harness's")
{
    CHECK(blameFor(trapPlan({trap("measure", {value::Input{"in"}})})) == "blameNoLength");
}

TEST_CASE("a write to the fuzzer's input is the harness's")
{
    CHECK(blameFor(trapPlan("scribbles")) == "blameInputOverwritten");
}

TEST_CASE("an overflow of the harness's scratch or out variable is the harness's")
{
    CHECK(blameFor(trapPlan({trap("fill", {value::Scratch{"room"}})})
                       .scratch({.id = "room", .capacity = 8})) == "blameOwnBuffer");
    CHECK(blameFor(trapPlan({trap("fill_many", {value::Out{}})})) == "blameOwnBuffer");
}

TEST_CASE(
    "an overflow of the harness's buffer is the library's if a known contract told it the size")
{
    const auto d9With = [](FactSource source) {
        Plan plan =
            trapPlan({trap("fill_up_to", {value::Scratch{"room"}, value::CapacityOf{"room"}})})
                .scratch({.id = "room", .capacity = 8});
        plan.functions["fill_up_to"].contract.facts = {{claim::Capacity{"out", "room"}, source}};
        const Certified run = runTrap(plan, 0.1);
        CHECK(gateOf(run, Gate::D8).outcome() == Outcome::Pass);
        CHECK(gateOf(run, Gate::D9).outcome() == Outcome::Pass);
        return codesOf(run, Gate::D9);
    };
    CHECK(d9With(FactSource::Documented).empty());
    CHECK(d9With(FactSource::Guessed) == std::vector<std::string>{"D9.GUESSED_CONTRACT"});
}

TEST_CASE("a read past the input is the harness's if the contract asks for a terminator")
{
    const auto runWith = [](std::vector<Fact> facts) {
        Plan plan = trapPlan("reads_past");
        plan.functions["reads_past"].contract.facts = std::move(facts);
        return runTrap(plan, 0.3, {"\377past"});
    };
    const claim::Has terminated{"data", Property::NulTerminated};
    const Certified known = runWith({{terminated, FactSource::Documented}});
    CHECK(codesOf(known, Gate::D9) == std::vector<std::string>{"D9.BROKEN_CONTRACT"});
    CHECK(gateOf(known, Gate::D9).violations().at(0).place.id == "reads_past");

    const Certified guessed = runWith({{terminated, FactSource::Guessed}});
    CHECK(codesOf(guessed, Gate::D9) == std::vector<std::string>{"D9.GUESSED_CONTRACT"});
    CHECK(gateOf(guessed, Gate::D8).outcome() == Outcome::Pass);

    const Certified none = runWith({});
    CHECK(gateOf(none, Gate::D9).lists().at(0).exhibits.at(0).outcome == Outcome::Pass);
}

TEST_CASE("a dereference of the NULL that the plan passed is the harness's")
{
    CHECK(blameFor(trapPlan({trap("box_peek", {value::Null{}})})) == "blameNull");
}

TEST_CASE("a leak is the harness's only if the plan drops what it was given")
{
    CHECK(blameFor(trapPlan(Sequence{makeBox()})) == "blameLeak");
    CHECK(blameFor(trapPlan("loses")) == "library");
}

TEST_CASE("where a parser says it stopped is nothing to release")
{
    const auto leavesSomething = [](const std::string& slot) {
        const Function parse = function("box *", "box_parse", {{slot, "end"}}, Role::Create);
        Plan plan = trapPlan({CallBuilder("parse", parse, {value::Out{}}).binds("box"), freeBox()});
        plan.functions["box_parse"] = parse;
        return PlannedCall::at(plan, "parse").value().leavesSomethingUnreleased();
    };
    CHECK_FALSE(leavesSomething("const char **"));
    CHECK(leavesSomething("char **"));
}

TEST_CASE("a second free is the harness's only if the first was the plan's own release")
{
    const Step borrow = trap("box_bytes", {box}).guardedBy("box");
    const Step release = trap("text_free", {value::ResultOf{"box_bytes"}});
    CHECK(blameFor(trapPlan({makeBox(), borrow, release, freeBox()})) == "blameFreedByPlan");
    CHECK(blameFor(trapPlan({makeBox(), trap("box_spoil", {box}).guardedBy("box"), freeBox()})) ==
          "library");
}

TEST_CASE("releasing a pointer that no allocator gave out is the harness's")
{
    const Step borrow = trap("box_inside", {box}).guardedBy("box");
    const Step release = trap("text_free", {value::ResultOf{"box_inside"}});
    CHECK(blameFor(trapPlan({makeBox(), borrow, release, freeBox()})) == "blameBadFree");
}

} // namespace
} // namespace assay::test
