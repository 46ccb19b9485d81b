#include "engine/edit/difference.h"
#include "engine/edit/references.h"
#include "model/format/plan_file.h"
#include "tests/support/random_edits.h"
#include "tests/support/sample_api.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("random edits never throw, keep ids unique, and give plans that survive saving")
{
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        Plan plan = test::planCalling({});
        for (int edits = 0; edits < 40; ++edits) {
            CAPTURE(seed);
            CAPTURE(edits);
            const Plan before = std::exchange(plan, test::randomlyEdited(plan, random));
            REQUIRE(parsePlan(planToJson(plan), "edited") == plan);
            REQUIRE_FALSE(differenceOf(before, plan).empty());
            std::set<std::string> ids;
            forEachDefinition(plan,
                              [&](PlaceKind, std::string& id) { REQUIRE(ids.insert(id).second); });
        }
    }
}
