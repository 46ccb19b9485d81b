#include "tests/app/cli/workspace.h"
#include "tests/support/plans_to_draw.h"

#include <doctest/doctest.h>
#include <sys/stat.h>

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

TEST_CASE("an output that is a pipe is refused, and not replaced by a file")
{
    const test::Workspace workspace;
    const std::string plan = workspace.save(test::leakedTextPlan());
    REQUIRE(mkfifo((workspace / "pipe").c_str(), 0600) == 0);
    CHECK(workspace.run({"graph", plan, "--output", "pipe"}).code == 2);
    CHECK(std::filesystem::is_fifo(workspace / "pipe"));
}
