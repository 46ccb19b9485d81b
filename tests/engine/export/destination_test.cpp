#include "engine/export/destination.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

using namespace assay;
using test::failureOf;
using test::Mentioning;
namespace fs = std::filesystem;

TEST_CASE("an export replaces and removes what an earlier one wrote, and leaves the rest")
{
    const ScratchFolder folder;
    writeExportFolder(folder.path(), {{"a", "1"}, {"corpus/old", "2"}, {"edited", "3"}});
    writeFile(folder / "notes", "mine");
    writeFile(folder / "edited", "mine");

    writeExportFolder(folder.path(), {{"a", "4"}});
    CHECK(readText(folder / "a") == "4");
    CHECK_FALSE(fs::exists(folder / "corpus"));
    CHECK(readText(folder / "notes") == "mine");
    CHECK(readText(folder / "edited") == "mine");
}

TEST_CASE("a user's file in the way stops an export before it writes anything")
{
    const ScratchFolder folder;
    SUBCASE("one that was exported and then edited")
    {
        writeExportFolder(folder.path(), {{"build.sh", "old"}});
    }
    SUBCASE("one that was there first") {}
    writeFile(folder / "build.sh", "mine");

    CHECK(failureOf([&] { writeExportFolder(folder.path(), {{"a", "1"}, {"build.sh", "new"}}); }) ==
          Mentioning("build.sh is in the way"));
    CHECK(readText(folder / "build.sh") == "mine");
    CHECK_FALSE(fs::exists(folder / "a"));
}

TEST_CASE("neither a link nor a forged list leads an export out of its folder")
{
    const ScratchFolder scratch;
    const Path folder = scratch / "export";
    writeExportFolder(folder, {{"a", "precious"}});
    writeFile(scratch / "outside/a", "precious");
    fs::create_directory_symlink(scratch / "outside", folder / "corpus");
    const std::string digest = readText(folder / "EXPORT.sha256").substr(0, 66);
    writeFile(folder / "EXPORT.sha256", digest + "../outside/a\n" + digest + "corpus/a\n");

    CHECK(failureOf([&] { writeExportFolder(folder, {{"corpus/b", "1"}}); }) ==
          Mentioning("corpus is in the way"));
    writeExportFolder(folder, {{"b", "1"}});
    CHECK(readText(scratch / "outside/a") == "precious");
}

TEST_CASE("a file is not exported over its own source, nor over a folder")
{
    const ScratchFolder folder;
    writeFile(folder / "lib.c", "mine");
    CHECK(failureOf([&] { writeExportFile(folder / "./lib.c", "x", {folder / "lib.c"}); }) ==
          Mentioning("is made from"));
    CHECK(failureOf([&] { writeExportFile(folder.path(), "x", {}); }) == Mentioning("is a folder"));
    CHECK(failureOf([&] { writeExportFolder(folder / "lib.c", {}); }) == Mentioning("is a file"));
    CHECK(readText(folder / "lib.c") == "mine");
}
