#include "tests/app/cli/workspace.h"
#include "tests/support/certified_library.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

using namespace assay;
using test::Mentioning;

TEST_CASE("export writes each format from a project, and lists the files")
{
    const test::Workspace workspace;
    const test::CertifiedLibrary library;
    library.ship({library.plan("one"), library.plan("two")});
    for (const std::string format : {"json", "markdown", "html", "csv", "bundle", "oss-fuzz"}) {
        const test::Reply reply =
            workspace.ask({"export", library.project(), "--format", format, "--output", format});
        REQUIRE(reply.exitCode == 0);
        CHECK(reply.json["output"] == (workspace / format).string());
        CHECK(reply.json["harnesses"].size() == 2);
        CHECK(reply.json["stale"] == false);
        CHECK(test::isAbsoluteFile(reply.json["files"].at(0)));
    }
}

TEST_CASE("export finds a plan's certificate, takes the format from the name, and says it is stale")
{
    const test::Workspace workspace;
    const test::CertifiedLibrary library;
    library.certify(library.plan());
    writeFile(library.root() / "src/lib.c", "");
    const RunResult result = workspace.run(
        {"export", workspace.save(library.plan()), "-o", library.project(), "--output", "a.html"});
    CHECK(result.succeeded());
    CHECK(result.output == Mentioning("This certificate is stale."));
    CHECK(readText(workspace / "a.html").starts_with("<!DOCTYPE html>"));
}

TEST_CASE("export exits 2 on bad input, says what to do, and writes nothing")
{
    const test::Workspace workspace;
    const test::CertifiedLibrary library;
    const std::string plan = workspace.save(library.plan());
    const std::string certificate = library.certify(library.plan()).file;
    writeFile(workspace / "cut.json", readBytes(certificate).substr(0, 300));
    const std::vector<std::pair<test::Words, std::string>> cases{
        {{plan, "--format", "html"}, "Certify it first"},
        {{"missing", "--format", "html"}, "does not exist"},
        {{"cut.json", "--format", "html"}, "cut.json"},
        {{library.root(), "--format", "html"}, "is not a project"},
        {{library.project(), "--format", "html", "--name", "other"}, "are lib"},
        {{certificate, "--format", "pdf"}, "workbench"},
        {{certificate, "--format", "doc"}, "oss-fuzz"},
        {{certificate}, "--format"}};
    for (auto [arguments, advice] : cases) {
        arguments.insert(arguments.begin(), {"export", "--output", "out"});
        const RunResult result = workspace.run(arguments);
        CHECK(result.code == 2);
        CHECK(result.errors == Mentioning(advice));
        CHECK_FALSE(exists(workspace / "out"));
    }
}

TEST_CASE("a certificate that is signed and then exported verifies with the public key")
{
    const test::Workspace workspace;
    const test::CertifiedLibrary library;
    const std::string certificate = library.certify(library.plan()).file;
    REQUIRE(workspace.run({"keygen", "key.pem"}).succeeded());
    const test::Reply reply = workspace.ask({"sign", certificate, "--key", "key.pem"});
    CHECK(test::isAbsoluteFile(reply.json["envelope"]));
    REQUIRE(workspace.run({"export", certificate, "--output", "sent.json"}).succeeded());
    CHECK(workspace.run({"verify", "sent.json", "--key", "key.pub.pem"}).code == 0);
}
