#include "engine/seeds/seeds.h"

#include "model/file/files.h"
#include "model/message/error.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

using Inputs = std::vector<std::string>;

// Each file holds its own name.
struct Tree {
    ScratchFolder folder;
    Target target{.sources = {folder / "lib-1.0/src/parse.c"}};

    void add(const std::vector<std::string>& names) const
    {
        for (const std::string& name : names)
            writeFile(folder / "lib-1.0" / name, name);
    }
};

TEST_CASE_FIXTURE(Tree, "data files under test and example folders are mined, and nothing else")
{
    add({"tests/a.json", "examples/deep/b", "contrib/imagesuite/c.img", "tests/main.c",
         "tests/README.md", "tests/Makefile", "tests/.hidden", "tests/crashes/d",
         "fuzz/corpus/crash-12ab", "doc/e.txt", "third_party/other/tests/f",
         "../neighbour/tests/g"});
    writeFile(folder / "lib-1.0/tests/run", "#!/bin/sh\n");
    std::filesystem::create_symlink(folder / "neighbour/tests/g", folder / "lib-1.0/tests/link");

    CHECK(findValidInputs(target, {}) ==
          Inputs{"contrib/imagesuite/c.img", "examples/deep/b", "tests/a.json"});
}

TEST_CASE_FIXTURE(
    Tree, "a library that lies in a folder named src is not mined for its neighbours' files")
{
    add({"src/mine/tests/a", "src/theirs/tests/b"});
    target.sources = {folder / "lib-1.0/src/mine/parse.c"};
    CHECK(findValidInputs(target, {}) == Inputs{"src/mine/tests/a"});
}

TEST_CASE_FIXTURE(Tree, "a project inside the library's tree, or at its top, is not mined")
{
    add({"tests/a", "fuzz-out/project.sqlite", "fuzz-out/files/0a1b"});
    CHECK(findValidInputs(target, {}) == Inputs{"tests/a"});
    add({"project.sqlite", "suite/lib/parse/corpus/2c3d"});
    CHECK(findValidInputs(target, {}) == Inputs{"tests/a"});
}

TEST_CASE_FIXTURE(Tree, "named folders and files take the place of mining")
{
    add({"tests/a", "given/b.c", "single"});
    target.seedDirs = {folder / "lib-1.0/given"};
    CHECK(findValidInputs(target, {folder / "lib-1.0/single"}) == Inputs{"single", "given/b.c"});
}

TEST_CASE_FIXTURE(Tree, "a missing seed folder is an error that names it")
{
    CHECK_THROWS_WITH_AS(findValidInputs(target, {folder / "absent"}), doctest::Contains("absent"),
                         Error);
}

TEST_CASE_FIXTURE(Tree, "mining is capped, and still takes from the last folder")
{
    for (int number = 0; number < 300; ++number)
        add({"tests/a/" + std::to_string(number), "tests/z/" + std::to_string(number)});
    writeFile(folder / "lib-1.0/tests/0-large", std::string(100000, 'x'));

    const Inputs inputs = findValidInputs(target, {});
    CHECK(inputs.size() == 192);
    CHECK(inputs.front().starts_with("tests/a"));
    CHECK(inputs.back().starts_with("tests/z"));
}

} // namespace
} // namespace assay
