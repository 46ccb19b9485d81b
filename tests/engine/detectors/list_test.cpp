// How the cannot-find list is worded and cut, and how its remedies change a request.
#include "engine/certify/blind_spots/blind_spots.h"
#include "engine/detectors/unseen_code.h"
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

Certificate withList(Certificate certificate, const Plan& plan = {})
{
    certificate.knobs = plan.knobs;
    certificate.cannotFind = blindSpotsOf(plan, certificate, std::nullopt);
    return certificate;
}

Message chanceWith(std::optional<Rarity> rarity)
{
    return entry(withList({.campaign = CampaignFigures{.rarity = rarity}}), "residual_risk")->text;
}

TEST_CASE("the chance of a new edge is singletons over inputs, and never zero")
{
    CHECK(says(chanceWith(Rarity{100000, 7}), "about 1 in 14000,"));
    CHECK(says(chanceWith(Rarity{100000, 7}), "assumes"));
    CHECK(says(chanceWith(Rarity{3, 40}), "about 1 in 1,"));
    CHECK(says(chanceWith(Rarity{48, 0}), "gives 1 in 50."));
    CHECK(says(chanceWith(std::nullopt), "not measured"));
}

TEST_CASE("gates that did not run for one reason each keep their entry, and give it once")
{
    const NotRun same{verbatim("No luck.")};
    const Certificate certificate = withList(
        {.gates = {{Gate::D1, same}, {Gate::D2, NotRun{verbatim("Other.")}}, {Gate::D3, same}}});
    CHECK(says(entry(certificate, "gate_not_run.D1")->text, "No luck."));
    CHECK(says(entry(certificate, "gate_not_run.D2")->text, "Other."));
    CHECK(says(entry(certificate, "gate_not_run.D3")->text, "as for D1."));
}

TEST_CASE("what a plan states of its format is listed")
{
    const Certificate certificate = withList({}, {.format = FormatModel{"zip", 3, true, true}});
    for (const char* id : {"nesting", "checksum", "compression"}) {
        CHECK(entry(certificate, id));
        CHECK_FALSE(entry(withList({}), id));
    }
}

TEST_CASE("a long list is cut, and counts what the gate itself left out")
{
    const Checked reach{
        .evidence = {{"sinks", {}, std::int64_t{900}}, {"sinks_reachable", {}, std::int64_t{100}}},
        .lists = {{"sinks", {}, std::vector(500, Exhibit{.outcome = Outcome::NotApplicable})}}};
    const BlindSpot spot = *entry(withList({.gates = {{Gate::D4, reach}}}), "unreachable_sinks");
    CHECK(spot.exhibits.size() == 40);
    CHECK(spot.leftOut == 760);
}

TEST_CASE("lines are compiled out only if every inclusion of their file skips them")
{
    const SkippedLines whole{"impl.c", 1, 90, 5};
    const SkippedLines inner{"impl.c", 20, 30, 21};
    UnseenCode unseen{.inclusions = {{"impl.c", 1}}, .skipped = {whole}};
    CHECK(unseen.compiledOut() == std::vector{whole});
    unseen.add({.inclusions = {{"impl.c", 2}}, .skipped = {inner, inner}});
    CHECK(unseen.compiledOut() == std::vector{inner});
    unseen.add({.inclusions = {{"impl.c", 1}}});
    CHECK(unseen.compiledOut().empty());
}

TEST_CASE("remedies add up, and keep the profiles of the certificate that they come from")
{
    CertifyRequest request{.plan = {.knobs = {.maxLength = 8, .minLength = 2}}};
    const Certificate certificate =
        withList({.recipe = Recipe{.profiles = {Detector::Valgrind}}}, request.plan);
    for (const char* id : {"input_size", "input_min_size", "uninitialised_reads"})
        request = withRemedy(request, certificate, *entry(certificate, id)->remedy);
    CHECK(request.plan.knobs == Knobs());
    CHECK(request.profiles == std::vector{Detector::Valgrind, Detector::Memory});
}

TEST_CASE_FIXTURE(Subject, "a gap is closed by its id, and one that cannot be says which can")
{
    write("sink = mode;");
    plan.body.clear(); // refused, so that nothing is built
    const auto closing = [&](const std::string& id) {
        return withGapsClosed(request, {id}, backends, {});
    };
    CHECK(closing("uninitialised_reads").profiles == std::vector{Detector::Memory});
    CHECK_THROWS_WITH_AS(closing("data_races"), doctest::Contains("close these: input_size"),
                         Error);
    CHECK_THROWS_WITH_AS(closing("nonsense"), doctest::Contains("has no entry nonsense"), Error);
}

} // namespace
} // namespace assay::test
