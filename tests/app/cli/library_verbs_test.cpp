#include "app/wiring/example.h"
#include "tests/app/cli/workspace.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("propose stores plans that validate accepts from any folder")
{
    const Workspace workspace;
    unpackExample(workspace / "ma biblio é");
    const Reply reply =
        workspace.ask({"propose", "ma biblio é/miniconf.h", "--source", "ma biblio é"});
    CHECK(reply.exitCode == 0);
    const auto plan = itemWith(reply.json.at("plans"), "entry", "miniconf_parse");
    CHECK(plan.at("name").is_string());
    CHECK(plan.at("blocked") == false);
    CHECK(plan.at("edges").is_null());
    CHECK(Workspace().ask({"validate", plan.at("path")}).exitCode == 0);
}

TEST_CASE("propose --dynamic measures the plans, with no campaign")
{
    const Workspace workspace;
    writeFile(workspace / "sum.h", "int sum(const char* bytes, unsigned long size);\n");
    writeFile(workspace / "sum.c",
              "int sum(const char* bytes, unsigned long size) { return size ? *bytes : 0; }\n");
    const Reply reply = workspace.ask({"propose", "sum.h", "--source", "sum.c", "--dynamic"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json.at("plans").at(0).at("measured") == true);
    CHECK(reply.json.at("plans").at(0).at("edges").is_null());
}

TEST_CASE("propose exits 1 when no function can be called, and says why")
{
    const Workspace workspace;
    writeFile(workspace / "closed.h", "struct door;\nint knock(struct door* d, const char* s);\n");
    const Reply reply = workspace.ask({"propose", "closed.h"});
    CHECK(reply.exitCode == 1);
    const std::string reason = itemWith(reply.json.at("uncallable"), "function", "knock")["reason"];
    CHECK(mentions(workspace.run({"propose", "closed.h"}).output, reason));
}

TEST_CASE("batch ships a harness that plain clang builds, and that shows the planted defect")
{
    const Workspace workspace;
    const Reply reply = workspace.ask(
        {"batch", "--example", "--budget", "300", "--campaign-seconds", "2", "--top", "2"});
    REQUIRE(reply.exitCode == 0);
    CHECK(reply.json.at("refused").is_array());
    CHECK(reply.json.at("unmeasured").is_array());
    CHECK(isAbsoluteFile(reply.json.at("report")));

    const auto shipped = reply.json.at("shipped").at(0);
    CHECK(shipped.at("verdict") == "certified");
    for (const char* key : {"plan", "harness", "certificate"})
        CHECK(isAbsoluteFile(shipped.at(key)));
    CHECK((shipped.at("dictionary").is_null() || isAbsoluteFile(shipped.at("dictionary"))));
    const auto fault = itemWith(shipped.at("faults"), "top_frame", "unescaped");

    const RunResult built =
        workspace.execute({"clang-19", "-fsanitize=fuzzer,address", "-Iassay-out/example",
                           shipped.at("harness"), "assay-out/example/miniconf.c", "-o", "outside"});
    REQUIRE_MESSAGE(built.succeeded(), built.errors);
    writeFile(workspace / "valid", "a = 1\n");
    CHECK(workspace.execute({workspace / "outside", "valid"}).succeeded());
    CHECK(mentions(workspace.execute({workspace / "outside", fault.at("input")}).errors,
                   "heap-buffer-overflow"));
}

} // namespace
} // namespace assay::test
