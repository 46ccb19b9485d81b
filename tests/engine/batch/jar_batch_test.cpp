#include "app/wiring/wiring.h"
#include "engine/batch/batch.h"
#include "engine/coverage/reach.h"
#include "engine/run/lines.h"
#include "tests/support/crate_jar.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("a bare jar gets a suite, which leaves out the call that needs some state" *
          doctest::skip(!test::hasJava()))
{
    const ScratchFolder folder;
    const ProposeRequest request{.target = {.classPath = {test::crateJar()}},
                                 .options = {.project = folder / "project"}};
    const BatchResult result = batch({.propose = request,
                                      .budgetSeconds = 600,
                                      .campaignSeconds = 0.5,
                                      .minEdges = 2,
                                      .positiveControl = false},
                                     wireBackends(), {});

    REQUIRE_FALSE(result.shipped.empty());
    std::string sources;
    for (const ShippedHarness& shipped : result.shipped) {
        CHECK(shipped.faults.empty());
        CHECK(shipped.harness.filename() == "Harness.java");
        sources += readBytes(shipped.harness);
    }
    CHECK(contains(sources, ".strict("));
    CHECK(contains(sources, ".describe("));
    CHECK(contains(sources, ".getNextEntry("));
    CHECK_FALSE(contains(sources, ".firstLine("));
    CHECK(std::ranges::any_of(
        result.refused, [](const HeldBack& held) { return contains(held.name, "firstLine"); }));
    CHECK_FALSE(std::filesystem::is_empty(folder / "project/accepted"));

    const Reach reach =
        findReach({.target = request.target, .options = request.options}, wireBackends(), {}).reach;
    const auto statusOf = [&](const std::string& method) {
        const auto found =
            std::ranges::find(reach.exports, "org.example.crates." + method, &Export::function);
        REQUIRE(found != reach.exports.end());
        return found->status;
    };
    CHECK(statusOf("Manifest.describe()") == ReachStatus::Called);
    CHECK(statusOf("Manifest.firstLine()") == ReachStatus::HeldBack);
    CHECK(statusOf("Manifest.letterAt(int)") == ReachStatus::Uncallable);
    CHECK(std::ranges::none_of(
        reach.exports, [](const Export& each) { return each.function.starts_with("java."); }));
}
