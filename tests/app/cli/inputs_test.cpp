#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("seeds and dictionary entries are listed with their origin, added and removed")
{
    const Workspace workspace;
    const std::string plan = workspace.save(examplePlan());
    writeFile(workspace / "my seed", "key = 1\n");
    writeFile(workspace / "my.dict",
              "\xef\xbb\xbf# words\r\n\r\nfirst@1=\"a\\\"b\"\r\n \"\\x00z\"");
    const Reply added = workspace.ask({"inputs", plan, "--add-seed", "my seed", "--add-entry",
                                       "\\xFFword", "--add-dictionary", "my.dict"});
    REQUIRE(added.exitCode == 0);
    CHECK(added.json.at("added") == 4);
    for (const char* entry : {"\\xFFword", "a\\\"b", "\\x00z"})
        CHECK(itemWith(added.json.at("entries"), "text", entry).at("origin") == "added");
    CHECK(itemWith(added.json.at("entries"), "origin", "mined").at("size") > 0);
    CHECK(itemWith(added.json.at("seeds"), "origin", "named").at("size") > 0);

    const std::string id = itemWith(added.json.at("seeds"), "origin", "added").at("id");
    CHECK(workspace.ask({"inputs", plan, "--show", id}).json.at("text") == "key = 1\\x0A");
    const Reply removed = workspace.ask({"inputs", plan, "--remove", id});
    CHECK(removed.json.at("seeds").size() == added.json.at("seeds").size() - 1);
    CHECK(removed.json.at("entries") == added.json.at("entries"));
}

TEST_CASE("a bad seed, entry or dictionary is refused with its cause")
{
    const Workspace workspace;
    const std::string plan = workspace.save(examplePlan());
    writeFile(workspace / "bad.dict", "\"fine\"\nbare\n");
    writeFile(workspace / "empty", "");
    for (const auto& [flag, value, cause] :
         {std::array<std::string, 3>{"--add-dictionary", "bad.dict", "bad.dict:2"},
          {"--add-entry", "a\\n", "backslash"},
          {"--add-entry", std::string(65, 'a'), "from 1 to 64"},
          {"--add-seed", "empty", "holds no bytes"},
          {"--remove", "0123", "nothing was removed"}}) {
        const RunResult result = workspace.run({"inputs", plan, flag, value});
        CHECK(result.code == 2);
        CHECK(mentions(result.errors, cause));
    }
    CHECK_FALSE(isThere(workspace / "assay-out/inputs"));
}

TEST_CASE("fuzzers and doctor say that AFL++ can run")
{
    const Workspace workspace;
    const auto afl = itemWith(workspace.ask({"fuzzers"}).json.at("fuzzers"), "title", "AFL++");
    CHECK(afl.at("available") == true);
    CHECK(afl.at("comparison_feedback") == true);
    CHECK(itemWith(workspace.ask({"doctor"}).json.at("tools"), "package", "afl++").at("present") ==
          true);
}

} // namespace
} // namespace assay::test
