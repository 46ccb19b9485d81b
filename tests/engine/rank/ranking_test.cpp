#include "engine/rank/ranking.h"

#include "tests/support/example_library.h"
#include "tests/support/failure.h"
#include "tests/support/sample_certificate.h"

#include <doctest/doctest.h>

using namespace assay;
using test::Mentioning;

namespace {

GateResults staticPass()
{
    return {{Gate::S1, Checked{}}};
}

Standing unmeasured(std::string name)
{
    Standing row = standingOf(test::examplePlan(), staticPass());
    row.name = std::move(name);
    return row;
}

Standing measured(std::string name, std::optional<std::int64_t> edges)
{
    Standing row = unmeasured(std::move(name));
    row.outcomes.at(static_cast<std::size_t>(Gate::D8)) = Outcome::Pass;
    row.edges = edges;
    return row;
}

template <class Member, class Figure>
Standing with(Standing row, Member member, Figure figure)
{
    row.*member = figure;
    return row;
}

} // namespace

TEST_CASE("a plan with no certificate has no figures, and its other gates have not run")
{
    const Standing row = standingOf(test::examplePlan(), staticPass());
    CHECK(row.calls == 5);
    CHECK(row.entry == test::examplePlan().step("parse")->call()->function);
    CHECK(row.outcome(Gate::S1) == Outcome::Pass);
    CHECK(row.gatesNotRun() == static_cast<int>(row.outcomes.size()) - 1);
    CHECK(!(row.measured() || row.edges || row.faults || row.verdict));
}

TEST_CASE("below measured plans, an unmeasured one has no rank number")
{
    const Ranking ranking = rank({unmeasured("a"), measured("b", 9), measured("c", 20)});
    CHECK(ranking.numberOf(1) == 2);
    CHECK_FALSE(ranking.numberOf(2).has_value());
}

TEST_CASE("a certificate lends its figures only to the plan that it was issued for")
{
    Plan plan = test::examplePlan();
    const Certificate certificate = test::sampleCertificate(plan, 77);
    const Standing fresh = standingOf(plan, staticPass(), &certificate);
    CHECK(fresh.measured());
    CHECK(fresh.edges == 77);
    CHECK(fresh.executionsPerSecond == 2500);
    CHECK(fresh.faults == 1);
    CHECK(fresh.warnings == 1);
    CHECK(!fresh.stale);

    plan.knobs.maxLength = 10;
    const Standing stale = standingOf(plan, staticPass(), &certificate);
    CHECK(stale.stale);
    CHECK(stale.verdict == CertificateVerdict::Provisional);
    CHECK(!(stale.measured() || stale.edges || stale.faults));
}

TEST_CASE("each kind of evidence outranks the kinds after it, and the name comes last")
{
    const std::vector<Standing> best{with(measured("i", 9), &Standing::warnings, 7),
                                     with(measured("h", 5), &Standing::killRate, 0.0),
                                     with(measured("g", 5), &Standing::sinkFraction, 0.9),
                                     measured("f", 5),
                                     with(measured("e", 5), &Standing::warnings, 1),
                                     measured("d", 0),
                                     measured("c", std::nullopt),
                                     unmeasured("b1"),
                                     unmeasured("b2"),
                                     with(measured("a", 900), &Standing::blocks, 1)};
    const Ranking ranking = rank({best.rbegin(), best.rend()});
    CHECK(ranking.rows == best);
    CHECK(ranking.winner()->name == "i");
}

TEST_CASE("plans that only their names tell apart are unranked, with the gates that did not run")
{
    const Ranking ranking =
        rank({unmeasured("b"), unmeasured("a"), with(unmeasured("x"), &Standing::blocks, 1)});
    REQUIRE(!ranking.winner());
    CHECK(inWords(*ranking.unranked) == Mentioning("The 2 unblocked plans"));
    CHECK(inWords(*ranking.unranked) == Mentioning("D2 Positive control, D4"));
    CHECK(inWords(*ranking.unranked) == Mentioning("D8"));
    CHECK(inWords(rank({measured("a", 5), measured("b", 5)}).unranked.value()) != Mentioning("D8"));
}

TEST_CASE("a blocked plan never wins, and a lone plan wins only once it is measured")
{
    CHECK(!rank({}).winner());
    CHECK(!rank({with(measured("a", 5), &Standing::blocks, 1)}).winner());
    CHECK(!rank({unmeasured("a")}).winner());
    CHECK(rank({measured("a", 5)}).winner());
}
