#include "model/file/shell_words.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/planted_patches.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("patch-check gives a witness for the user's own harness, and leaves the tree alone")
{
    const Workspace workspace;
    const PlantedPatch planted = plantedPatch("long-name");
    PatchRequest request = stagePatch(planted, planted.overfitting, workspace.path());
    request.budgetSeconds = 200;
    request.region = {.functions = 9, .depth = 2};
    const Words command = commandFor(request);
    const Reply reply = workspace.ask({command.begin() + 1, command.end()});
    INFO(shellLine(command), reply.json.dump(1));

    CHECK(reply.exitCode == 1);
    CHECK(reply.json.at("verdict") == "incomplete");
    const nlohmann::json& witness = reply.json.at("witnesses").at(0);
    CHECK(witness.at("kind") == "stack-buffer-overflow");
    CHECK(witness.at("top_frame") == "read_name");
    CHECK(isAbsoluteFile(witness.at("minimized")));
    CHECK(readBytes(witness.at("harness").get<std::string>()) == planted.harness);
    CHECK(isAbsoluteFile(reply.json.at("report")));
    CHECK(readBytes(request.root / "src/lib.c") == planted.files.at("src/lib.c"));
    CHECK(std::distance(std::filesystem::recursive_directory_iterator(request.root), {}) == 4);
}

TEST_CASE("patch-check ends with exit 2, and no project, if the patch does not apply")
{
    const Workspace workspace;
    const PlantedPatch planted = plantedPatch("long-name");
    stagePatch(planted, planted.overfitting, workspace.path());
    writeFile(workspace / "tree/src/lib.c", "int other;\n");
    const RunResult result =
        workspace.run({"patch-check", "fix.patch", "tree/include/lib.h", "--root", "tree"});
    CHECK(result.code == 2);
    CHECK(mentions(result.errors, "fix.patch does not apply"));
    CHECK_FALSE(isThere(workspace / "assay-out"));
}

} // namespace
} // namespace assay::test
