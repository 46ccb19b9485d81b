#include "engine/project/import_plan.h"

#include "app/wiring/wiring.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("an imported plan is gated, and brings its target unless the project has it")
{
    const ScratchFolder folder;
    const auto project = wireBackends().openProject(folder.path(), OpenMode::CreateIfMissing);
    const StoredPlan first = importPlan(*project, test::examplePlan());
    CHECK(project->standing(first.id)->outcome(Gate::S1) == Outcome::Pass);
    CHECK(std::filesystem::exists(project->targets().at(0).request.headers.at(0)));

    Plan other = test::examplePlan();
    other.name = "other";
    other.target.cflags = {"-DOTHER"};
    CHECK(importPlan(*project, other).target == first.target);
    CHECK(project->targets().at(0).target == test::exampleTarget());
}
