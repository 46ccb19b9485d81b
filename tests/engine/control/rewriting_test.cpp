#include "engine/control/mutants.h"
#include "engine/control/rewriting.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

std::vector<NumberedSite> oneSiteALine(SiteId count)
{
    std::vector<NumberedSite> all;
    for (SiteId id = 0; id < count; ++id)
        all.push_back({{.location = {"/src/lib.c", static_cast<int>(id) + 1}}, id});
    return all;
}

CompileWith refusing(SiteId culprit, const std::string& diagnostic, int& compiles)
{
    return [=, &compiles](std::span<const NumberedSite> sites) {
        ++compiles;
        if (std::ranges::count(sites, culprit, &NumberedSite::id) > 0)
            throw Error(ErrorKind::BadInput, verbatim("no"), {{}, diagnostic});
    };
}

TEST_CASE("sites that start or end together are nested, the shorter inside")
{
    using sites::Form;
    const sites::Unit unit{.text = "f(n)[m]"};
    const std::vector<NumberedSite> sites{{{.form = Form::Addend, .begin = 0, .end = 4}, 0},
                                          {{.form = Form::Expression, .begin = 0, .end = 7}, 1}};
    const SourceFile file = rewritten("/src/lib.c", unit, sites);
    CHECK(file.name == "lib.i");
    CHECK(file.text.ends_with("\n((void)__assay_site(1),((f(n))+__assay_site(0))[m])"));
}

TEST_CASE("a site that does not compile is dropped alone")
{
    int compiles = 0;
    SUBCASE("in two compiles, when the compiler names its line")
    {
        const auto kept =
            sitesThatCompile(oneSiteALine(2000), refusing(76, "lib.c:77:3: error", compiles));
        CHECK(kept.size() == 1999);
        CHECK(std::ranges::count(kept, 76U, &NumberedSite::id) == 0);
        CHECK(compiles == 2);
    }
    SUBCASE("by halving, when it does not")
    {
        const auto kept = sitesThatCompile(oneSiteALine(2000), refusing(76, "error", compiles));
        CHECK(kept.size() == 1999);
        CHECK(std::ranges::count(kept, 76U, &NumberedSite::id) == 0);
    }
}

TEST_CASE("a unit that does not compile even as it was is an error")
{
    const auto never = [](std::span<const NumberedSite>) {
        throw Error(ErrorKind::BadInput, verbatim("no"));
    };
    CHECK_THROWS_AS(sitesThatCompile(oneSiteALine(3), never), Error);
}

TEST_CASE("the seed chooses the mutants, and a rare kind of flaw is not crowded out")
{
    sites::Routine routine{.sites = {100, {.flaw = sites::Flaw::WeakenedBound}}};
    routine.sites.push_back({.flaw = sites::Flaw::EarlyFree});
    SiteMap map;
    map.add({.routines = {routine}});
    const auto chosenBy = [&](std::uint64_t seed) {
        std::set<SiteId> ids;
        for (const Mutant& mutant : chooseMutants(map, std::vector(101, true), false, seed))
            ids.insert(mutant.site);
        return ids;
    };
    CHECK(chosenBy(1).size() == 24);
    CHECK(chosenBy(1).contains(100));
    CHECK(chosenBy(1) == chosenBy(1));
    CHECK(chosenBy(1) != chosenBy(2));
}

} // namespace
} // namespace assay::test
