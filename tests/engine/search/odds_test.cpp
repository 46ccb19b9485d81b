#include "engine/search/odds.h"

#include <doctest/doctest.h>

using namespace assay;
using namespace assay::search;

namespace {

Graft graftWith(std::optional<GraftId> parent, int gain, double microseconds)
{
    return {.parent = parent, .step = "maybe", .gain = gain, .cost = Seconds(microseconds / 1e6)};
}

} // namespace

TEST_CASE("costly steps are rare, fruitful ones common, and the main path keeps its time")
{
    const Lessons lessons;
    Forest forest(lessons);
    const GraftId main = forest.add(graftWith({}, 500, 40));
    const GraftId fruitful = forest.add(graftWith(main, 60, 20));
    const GraftId barren = forest.add(graftWith(main, 1, 20));
    const GraftId costly = forest.add(graftWith(main, 60, 5000));
    setOdds(forest, forest.all());

    CHECK(forest[main].oneIn == 1);
    CHECK(forest[fruitful].oneIn <= 4);
    CHECK(forest[barren].oneIn > 8 * forest[fruitful].oneIn);
    CHECK(forest[costly].oneIn > 100);
    double optional = 0;
    for (const GraftId id : {fruitful, barren, costly})
        optional += forest[id].cost.count() / forest[id].oneIn;
    CHECK(optional <= forest[main].cost.count());
}

TEST_CASE("a step that adds little is taken often enough for a fruitful one inside it")
{
    const Lessons lessons;
    Forest forest(lessons);
    const GraftId main = forest.add(graftWith({}, 500, 40));
    const GraftId maker = forest.add(graftWith(main, 0, 1));
    const GraftId inside = forest.add(graftWith(maker, 40, 5));
    setOdds(forest, forest.all());
    CHECK(forest[maker].oneIn * forest[inside].oneIn <= 8);
}

TEST_CASE("of two openings that add alike, the quicker is the one that is always taken")
{
    const Lessons lessons;
    Forest forest(lessons);
    const GraftId slow = forest.add(graftWith({}, 600, 2000));
    const GraftId quick = forest.add(graftWith({}, 400, 20));
    setOdds(forest, forest.all());
    CHECK(forest[quick].oneIn == 1);
    CHECK(forest[slow].oneIn > 20);
}
