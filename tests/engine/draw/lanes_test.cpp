#include "engine/draw/lanes.h"
#include "tests/support/plan_builder.h"
#include "tests/support/plans_to_draw.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("a bar runs from the step that creates a resource to the one that destroys it")
{
    const Lanes drawn = lanesOf(test::printingPlan());
    REQUIRE(drawn.lanes.size() == 2);
    CHECK(drawn.lanes[0].bars == std::vector<Bar>{{0, 3}});
    CHECK(drawn.lanes[1].bars == std::vector<Bar>{{1, 2}});
}

TEST_CASE("a leak is a bar that never ends")
{
    const Lane printed = lanesOf(test::leakedTextPlan()).lanes.at(1);
    CHECK(printed.bars == std::vector<Bar>{{1, std::nullopt}});
    CHECK(printed.marks.back().kind == LifeEventKind::Leaked);
}

TEST_CASE("a use after destroy is a mark below the end of the bar")
{
    const Lane doc = lanesOf(test::useAfterDestroyPlan()).lanes.at(0);
    CHECK(doc.bars == std::vector<Bar>{{0, 1}});
    CHECK(doc.marks.back().kind == LifeEventKind::UsedAfterDeath);
    CHECK(doc.marks.back().row == 2);
}

TEST_CASE("a destruction in an arm that exits does not end the bar for the other paths")
{
    Plan plan = test::printingPlan();
    Step early = plan.body.back();
    early.id = "delete_early";
    plan.body.insert(plan.body.begin() + 2,
                     test::when("failed", condition::NotCreated{"printed"},
                                {early, test::leave("out", ExitScope::Harness)}));
    const Lanes drawn = lanesOf(plan);
    CHECK(drawn.lanes[0].bars == std::vector<Bar>{{0, drawn.outline.nodes.size() - 1}});
}

TEST_CASE("what happens inside a fold is marked on its row")
{
    const Plan plan = test::widePlan(2);
    const Lanes drawn = lanesOf(plan, optionalStepsOf(plan));
    REQUIRE(drawn.lanes.size() == 1);
    CHECK(drawn.lanes.front().bars == std::vector<Bar>{{0, 3}});
    std::set<std::size_t> rows;
    for (const LaneMark& mark : drawn.lanes.front().marks)
        rows.insert(mark.row);
    CHECK(rows == std::set<std::size_t>{0, 1, 2, 3});
}
