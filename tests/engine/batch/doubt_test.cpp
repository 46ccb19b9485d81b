#include "engine/batch/doubt.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

Trial trialWith(Plan plan, Fault fault)
{
    return {.stored = {.plan = std::move(plan)},
            .measured = Certified{.certificate = {.faults = {std::move(fault)}}}};
}

Plan withOption()
{
    Plan plan = test::examplePlan();
    plan.body.front().call()->arguments.push_back({"flags", value::Flags{"choice", {"FAST"}}});
    return plan;
}

} // namespace

TEST_CASE("a crash in the call that is fed the input is the library's")
{
    CHECK_FALSE(doubtAbout(trialWith(test::examplePlan(), {.kind = "SEGV", .step = "parse"}), {}));
}

TEST_CASE("in a later call, an overflow is the library's and a null access is in doubt")
{
    const Plan plan = test::examplePlan();
    CHECK_FALSE(doubtAbout(trialWith(plan, {.kind = "heap-buffer-overflow", .step = "print"}), {}));
    const auto doubt = doubtAbout(trialWith(plan, {.kind = "SEGV", .step = "print"}), {});
    REQUIRE(doubt);
    const Plan smaller = pruned(plan, doubt->step);
    CHECK((smaller.step("print") == nullptr && smaller.step("free_text") == nullptr));
    CHECK(smaller.step("count") != nullptr);
}

TEST_CASE("a crash under chosen options is in doubt until a plan without them has it too")
{
    const Fault fault{.kind = "heap-buffer-overflow", .topFrame = "scan", .step = "parse"};
    const Trial varied = trialWith(withOption(), fault);
    CHECK(doubtAbout(varied, {}));
    const std::vector others{trialWith(test::examplePlan(), fault)};
    CHECK_FALSE(doubtAbout(varied, others));
}

TEST_CASE("undefined behaviour that the run survived is no crash, and casts no doubt")
{
    const Fault fault{.kind = "signed-integer-overflow",
                      .step = "parse",
                      .report = "lib.c:3:9: runtime error: signed integer overflow\n"};
    CHECK_FALSE(isCrash(fault));
    CHECK_FALSE(doubtAbout(trialWith(withOption(), fault), {}));
}

TEST_CASE("a leak is in doubt when a later call may have held on to the memory")
{
    CHECK(doubtAbout(trialWith(test::examplePlan(), {.kind = "memory-leak", .step = "parse"}), {}));
}
