#include "app/cli/verbs/verb.h"
#include "model/version.h"
#include "tests/app/cli/workspace.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("the help lists every verb, and each verb has a page of its own")
{
    const Workspace workspace;
    const RunResult overview = workspace.run({"--help"});
    CHECK(overview.succeeded());
    for (const cli::Verb& verb : cli::allVerbs()) {
        CHECK(mentions(overview.output, "  " + verb.name + " "));
        const RunResult page = workspace.run({verb.name, "--help"});
        CHECK(page.succeeded());
        CHECK(mentions(page.output, "Usage: assay " + verb.name));
        CHECK(mentions(page.output, "--json"));
    }
    CHECK(is_empty(workspace.path()));
}

TEST_CASE("the version is printed as text or as JSON")
{
    const Workspace workspace;
    const std::string version(assayVersion());
    CHECK(workspace.run({"--version"}).output == "assay " + version + "\n");
    CHECK(workspace.ask({"--version"}).json.at("version") == version);
}

TEST_CASE("a usage error exits 2, and names the word at fault in JSON and on standard error")
{
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "verb"},
        {{"valdate"}, "valdate"},
        {{"validate"}, "PLAN"},
        {{"validate", "a.json", "b.json"}, "b.json"},
        {{"gates", "--colour"}, "--colour"},
        {{"propose", "--source", "a.c"}, "HEADER"},
        {{"propose", "a.h", "--source"}, "--source"},
        {{"propose", "a.h", "--lang", "rust"}, "rust"},
        {{"batch", "a.h", "--budget", "soon"}, "soon"},
        {{"batch", "a.h", "--budget", "nan"}, "--budget"},
        {{"batch", "a.h", "--jobs", "-2"}, "--jobs"},
        {{"batch", "a.h", "--seed", "99999999999999999999"}, "--seed"},
        {{"batch", "a.h", "--example"}, "--example"},
    };
    const Workspace workspace;
    for (const auto& [arguments, culprit] : cases) {
        const Reply reply = workspace.ask(arguments);
        const std::string error = reply.json.at("error");
        INFO(error);
        CHECK(reply.exitCode == 2);
        CHECK(mentions(error, culprit));
        CHECK(mentions(reply.errors, error));
    }
    CHECK(is_empty(workspace.path()));
}

TEST_CASE("without --json an error leaves standard output empty")
{
    const RunResult result = Workspace().run({"validate"});
    CHECK(result.code == 2);
    CHECK(result.output.empty());
    CHECK(result.errors.starts_with("error:"));
}

TEST_CASE("a class path stands in for a header, and an entry that is not there exits 2")
{
    const Reply reply = Workspace().ask({"propose", "--classpath", "library.jar"});
    CHECK(reply.exitCode == 2);
    CHECK(mentions(reply.errors, "library.jar is on the class path, but does not exist"));
}

} // namespace
} // namespace assay::test
