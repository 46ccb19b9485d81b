#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

void checkFailure(const Reply& reply, int exitCode, const Words& parts)
{
    INFO(reply.errors);
    CHECK(reply.exitCode == exitCode);
    CHECK(mentions(reply.errors, reply.json.at("error").get<std::string>()));
    for (const std::string& part : parts)
        CHECK_MESSAGE(mentions(reply.errors, part), part);
}

TEST_CASE("a missing header is named, and exits 2")
{
    for (const char* verb : {"propose", "batch"})
        checkFailure(Workspace().ask({verb, "pas là.h"}), 2, {"pas là.h", "does not exist"});
}

TEST_CASE("a header that does not parse exits 2 with the compiler's diagnostic")
{
    const Workspace workspace;
    writeFile(workspace / "broken.h", "int fine(void);\nint parse(const char* bytes;\n");
    const Reply reply = workspace.ask({"propose", "broken.h"});
    checkFailure(reply, 2, {"broken.h:2", "expected ')'"});
    CHECK(mentions(reply.json.at("diagnostic").get<std::string>(), "expected ')'"));
}

TEST_CASE("a source that does not compile exits 2 with the compiler's diagnostic")
{
    const Workspace workspace;
    writeFile(workspace / "lib.h", "int parse(const char* bytes, unsigned long size);\n");
    writeFile(workspace / "lib.c",
              "int parse(const char* bytes, unsigned long size) { return nowhere; }\n");
    checkFailure(workspace.ask({"batch", "lib.h", "--source", "lib.c"}), 2,
                 {"lib.c:1", "undeclared identifier 'nowhere'"});
}

TEST_CASE("a truncated plan is named by every verb that reads plans, and exits 2")
{
    const Workspace workspace;
    const std::string file = workspace.save(examplePlan());
    resize_file(workspace / file, file_size(workspace / file) / 2);
    for (const Words& arguments :
         {Words{"validate", file}, {"emit", file}, {"certify", file}, {"explain", file, file}})
        checkFailure(workspace.ask(arguments), 2, {file + ":", "truncated"});
}

TEST_CASE("with no clang, what needs it exits 3 and names its package, and the rest works")
{
    Workspace workspace;
    const std::string plan = workspace.save(examplePlan());
    workspace.environment["PATH"] = "";
    checkFailure(workspace.ask({"certify", plan}), 3, {"clang-19"});
    checkFailure(workspace.ask({"batch", "--example"}), 3, {"clang-19"});
    CHECK(workspace.ask({"validate", plan}).exitCode == 0);
    CHECK(workspace.ask({"emit", plan}).exitCode == 0);
}

} // namespace
} // namespace assay::test
