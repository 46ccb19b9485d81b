#include "tests/app/cli/workspace.h"
#include "tests/support/plans_to_draw.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("graph prints a plan's DOT, or writes the same to a file")
{
    const test::Workspace workspace;
    const std::string plan = workspace.save(test::leakedTextPlan());
    const RunResult printed = workspace.run({"graph", plan});
    REQUIRE(printed.succeeded());
    CHECK(printed.output.starts_with("digraph"));

    const test::Reply written = workspace.ask({"graph", plan, "--output", "plan.dot"});
    CHECK(written.json["file"] == (workspace / "plan.dot").string());
    CHECK(readText(workspace / "plan.dot") == printed.output);
}
