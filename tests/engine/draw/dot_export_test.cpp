#include "backends/process/process.h"
#include "engine/draw/dot_export.h"
#include "engine/static_gates/static_gates.h"
#include "tests/support/plans_to_draw.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

// Graphviz's own reading of the export.
RunResult runOn(const Plan& plan, std::vector<std::string> command)
{
    return runProcess({std::move(command), {}, {}, dotOf(plan, validate(plan))}, {});
}

bool holds(const std::string& text, std::string_view part)
{
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("Graphviz lays out the export of any plan without complaint")
{
    for (const Plan& plan :
         {test::tokenLoopPlan(), test::leakedTextPlan(), test::wrongPlan(), Plan{}}) {
        const RunResult run = runOn(plan, {companionProgram("assay-layout").string()});
        CHECK(run.succeeded());
        CHECK(run.errors == "");
    }
}

TEST_CASE("markup and backslashes in names stay text")
{
    const std::string dot = dotOf(test::wrongPlan(), {});
    CHECK(holds(dot, R"(&#60;/td&#62;\\N)"));
    CHECK_FALSE(holds(dot, "<img"));
}

TEST_CASE("loops are clusters, and violations are notes")
{
    CHECK(holds(dotOf(test::tokenLoopPlan(), {}), "subgraph cluster_"));
    CHECK(holds(dotOf(test::leakedTextPlan(), validate(test::leakedTextPlan())), "S1.LEAK"));
}

TEST_CASE("an attempt is a cluster, and a stub a node")
{
    const std::string dot = dotOf(test::feedingPlan(), {});
    CHECK(dot.find("subgraph cluster_1 ") != std::string::npos);
    CHECK(dot.find("stub: supply") != std::string::npos);
    CHECK(std::ranges::count(dot, '{') == std::ranges::count(dot, '}'));
}
