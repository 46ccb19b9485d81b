#include "engine/search/lessons.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("a clean run confirms an ownership, which refutes its rival, but no limit on values")
{
    search::Lessons lessons;
    lessons.confirm({{"make", claim::ReturnsBorrowed{}}, {"make", claim::Range{"level", 0, 9}}});
    CHECK(lessons.contradicts({{"make", claim::ReturnsOwned{"drop"}}}));
    CHECK_FALSE(lessons.contradicts({{"make", claim::ReturnsBorrowed{}}}));

    Plan plan;
    const Contract& contract = plan.functions["make"].contract;
    lessons.applyTo(plan);
    CHECK(contract.facts == std::vector<Fact>{{claim::ReturnsBorrowed{}, FactSource::Measured}});
}
