#include "app/wiring/wiring.h"
#include "engine/propose/composer.h"
#include "engine/propose/jvm/class_graph.h"
#include "engine/propose/jvm/java_words.h"
#include "engine/run/lines.h"
#include "engine/seeds/dictionary.h"
#include "engine/static_gates/static_gates.h"
#include "model/api/java_types.h"
#include "model/plan/outline.h"
#include "tests/support/crate_jar.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

const Library& crates()
{
    static const Library library =
        readLibrary({.classPath = {test::crateJar()}}, 1, wireBackends(), {});
    return library;
}

const Production& cratePlans()
{
    static const Production production = produceFromClassGraph(crates());
    return production;
}

const Plan& cratePlan(const std::string& name)
{
    const auto found = std::ranges::find(cratePlans().plans, name, &Plan::name);
    REQUIRE(found != cratePlans().plans.end());
    return *found;
}

// The names of the methods that it calls, in order.
std::string methodsCalledBy(const Plan& plan)
{
    std::string names;
    for (const Step* step : plan.calls())
        names += (names.empty() ? "" : " ") +
                 std::string(lastNameOf(plan.function(step->call()->function)->symbol));
    return names;
}

} // namespace

TEST_SUITE("plans for a jar" * doctest::skip(!test::hasJava()))
{
    TEST_CASE("a parser comes first, from its builder and with a class for its interface")
    {
        const Plan& plan = cratePlans().plans.front();
        CHECK(plan.name == "ManifestParser_parse");
        CHECK(methodsCalledBy(plan) == "Builder build NoSpaces parse");

        const Plan& varied = cratePlan("ManifestParser_parse_options");
        const Value& dialect = varied.entryCall()->call()->argument("dialect")->value;
        CHECK(std::get<value::OneOf>(dialect).options.size() == 2);
    }

    TEST_CASE("an archive is read entry by entry, and closed")
    {
        const Plan& plan = cratePlan("CrateInputStream");
        CHECK(methodsCalledBy(plan) == "CrateInputStream getNextEntry read close");
        CHECK(loopAround(plan.body, "read") != loopAround(plan.body, "getNextEntry"));
        CHECK(loopAround(plan.body, "getNextEntry") != nullptr);
    }

    TEST_CASE("what a writer wrote goes to the reader of its name")
    {
        CHECK(methodsCalledBy(cratePlan("CrateOutputStream_round_trip")) ==
              "CrateOutputStream CrateEntry setSize putEntry write closeEntry close toByteArray "
              "ByteArrayInputStream CrateInputStream getNextEntry read close");
    }

    TEST_CASE("every plan passes the static gates, and catches refusals alone")
    {
        REQUIRE(cratePlans().plans.size() > 3);
        for (const Plan& plan : cratePlans().plans) {
            CAPTURE(plan.name);
            CHECK_FALSE(isBlocked(validate(plan)));
            const auto& catches = std::get<Attempt>(plan.body.front().action).catches;
            CHECK(std::ranges::none_of(catches, isCatchAll));
        }
        const Step& attempt = cratePlans().plans.front().body.front();
        CHECK(std::ranges::count(std::get<Attempt>(attempt.action).catches,
                                 "org.example.crates.ManifestException") == 1);
    }

    TEST_CASE("the input is never an address, a query, a file's name or an index")
    {
        const auto& uncallable = cratePlans().uncallable;
        CHECK(uncallable.contains("org.example.crates.Depot.fetch(java.lang.String)"));
        CHECK(uncallable.contains("org.example.crates.Depot.pick(java.lang.String)"));
        CHECK(uncallable.contains("org.example.crates.Manifest.letterAt(int)"));

        const Plan& weigh = cratePlan("Depot_weigh");
        const std::string* file = scratchOf(weigh.calls().front()->call()->arguments[0].value);
        REQUIRE(file != nullptr);
        CHECK(weigh.scratchNamed(*file)->kind == ScratchKind::Path);
    }

    TEST_CASE("the composer offers a builder's setters and the calls on a result")
    {
        const Composer composer(crates());
        const Plan& plan = cratePlan("ManifestParser_parse");
        std::set<std::string> topics;
        for (const Site& site : composer.sitesOf(plan)) {
            for (const Rivals<Extension>& rivals : composer.extensionsAt(plan, site))
                topics.insert(rivals.front().topic);
        }
        CHECK(topics.contains("org.example.crates.ManifestParser.Builder.strict(boolean)"));
        CHECK(topics.contains("org.example.crates.Manifest.describe()"));
    }

    TEST_CASE("a plan's dictionary has the words and magic numbers of the code that it reaches")
    {
        const std::string forText = dictionaryFor(cratePlan("ManifestParser_parse"), crates(), {});
        CHECK(contains(forText, "\"%crate\""));
        CHECK_FALSE(contains(forText, "capitals"));
        CHECK_FALSE(contains(forText, "CRAT"));
        CHECK(contains(dictionaryFor(cratePlan("CrateInputStream"), crates(), {}), "\"CRAT\""));
    }
}
