#include "engine/static_gates/static_gates.h"
#include "tests/support/arbitrary_plan.h"
#include "tests/support/random_edits.h"
#include "tests/support/sample_api.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

void checkJudged(const Plan& plan)
{
    const GateResults results = validate(plan);
    REQUIRE(results.size() == 7);
    for (const GateResult& result : results) {
        for (const Violation& violation : result.violations()) {
            CAPTURE(violation.code);
            REQUIRE(violation.code.starts_with(wordFor(result.gate)));
            REQUIRE_FALSE(violation.message.empty());
            REQUIRE_FALSE(violation.fix.advice.empty());
            REQUIRE_NOTHROW(applyEdits(plan, violation.fix.edits));
        }
    }
}

} // namespace

TEST_CASE("any plan at all is judged, and every fix can be applied")
{
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        checkJudged(test::arbitraryPlan()(rc::Random(seed), static_cast<int>(seed % 40)).value());
    }
}

TEST_CASE("so is any plan that the editor can make")
{
    for (unsigned seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        Plan plan = test::planCalling({"tree_parse", "tree_count", "tree_free"});
        for (int edits = 0; edits < 30; ++edits)
            checkJudged(plan = test::randomlyEdited(plan, random));
    }
}
