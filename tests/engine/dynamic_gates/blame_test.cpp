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

// The id of the sentence that blames the harness, or "library". D8 must block exactly on the first.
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

TEST_CASE("a dereference of the NULL that the plan passed is the harness's")
{
    CHECK(blameFor(trapPlan({trap("box_peek", {value::Null{}})})) == "blameNull");
}

TEST_CASE("a leak is the harness's only if the plan drops what it was given")
{
    CHECK(blameFor(trapPlan(Sequence{makeBox()})) == "blameLeak");
    CHECK(blameFor(trapPlan("loses")) == "library");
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
