#include "model/format/plan_file.h"
#include "tests/support/checkout.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("every key of Harness Forge's own plans is understood, and survives saving")
{
    const auto folder = test::sharedMaterial("cases/plans");
    if (!folder)
        return;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        const Path& file = entry.path();
        if (!file.string().ends_with(".hir.json"))
            continue;
        CAPTURE(file);
        const Plan plan = readPlanFile(file);
        CHECK(!plan.calls().empty());
        CHECK(plan.carried.empty());
        CHECK(parsePlan(planToJson(plan), "saved") == plan);
    }
}
