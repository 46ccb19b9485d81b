#include "engine/triage/input_files.h"

#include "tests/support/failure.h"

#include <doctest/doctest.h>
#include <sys/stat.h>

namespace assay {
namespace {

using Names = std::vector<std::string>;

Names takenOf(const Names& files)
{
    const ScratchFolder folder;
    for (const std::string& file : files)
        writeFile(folder / file, "x");
    std::filesystem::create_directory_symlink(folder.path(), folder / "loop");
    Names taken;
    for (const Path& file : findInputFiles(std::vector{folder.path()}).files)
        taken.push_back(file.lexically_relative(folder.path()));
    return taken;
}

TEST_CASE("of an AFL++ folder only the crashes and hangs are taken")
{
    CHECK(takenOf({"main/fuzzer_stats", "main/plot_data", "main/queue/id:0",
                   "main/crashes/id:1,sig:11", "main/crashes/README.txt",
                   "main/crashes.2031-01-01/id:2", "main/hangs/id:3", "main/.cur_input",
                   "second/queue/id:4", "second/crashes/id:5"}) ==
          Names{"main/crashes/id:1,sig:11", "main/crashes.2031-01-01/id:2", "main/hangs/id:3",
                "second/crashes/id:5"});
}

TEST_CASE("of a libFuzzer folder the corpus, the logs and Assay's own project are left out")
{
    CHECK(takenOf({"crash-1", "leak-2", "mine.bin", "corpus/a", "fuzz-0.log",
                   "out/project.sqlite"}) == Names{"crash-1", "leak-2", "mine.bin"});
    CHECK(takenOf({"corpus/a", "queue/b"}) == Names{"corpus/a", "queue/b"});
}

TEST_CASE("an empty folder, a missing file and a pipe are each refused by name")
{
    const ScratchFolder folder;
    const auto failure = [](const Path& path) {
        return test::failureOf([&] { findInputFiles(std::vector{path}); });
    };
    CHECK(failure(folder.path()) == test::Mentioning("has no crashing inputs"));
    CHECK(failure(folder / "gone") == test::Mentioning("gone does not exist"));
    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    CHECK(failure(folder / "pipe") == test::Mentioning("neither a plain file"));
}

} // namespace
} // namespace assay
