#include "model/format/certificate_file.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"
#include "tests/support/sample_certificate.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("a signed suite verifies where it is sent, until a harness is edited")
{
    const Workspace workspace;
    const std::string publicKey = workspace.ask({"keygen", "key.pem"}).json.at("public_key");
    const Reply batch =
        workspace.ask({"batch", "--example", "--budget", "300", "--top", "1", "--campaign-seconds",
                       "1", "--no-positive-control", "--sign", "key.pem"});
    REQUIRE(batch.exitCode == 0);
    const auto shipped = batch.json.at("shipped").at(0);
    const Words certificates{batch.json.at("suite_certificate"), shipped.at("certificate")};
    std::filesystem::rename(workspace / "assay-out/example", workspace / "theirs");
    const auto verify = [&](const std::string& file) {
        return workspace.ask({"verify", file, "--root", "theirs", "--key", publicKey});
    };
    for (const std::string& file : certificates) {
        const Reply reply = verify(file);
        CHECK_MESSAGE(reply.exitCode == 0, reply.json.dump());
        CHECK(reply.json.at("valid") == true);
        CHECK(reply.json.at("authenticated") == true);
    }

    const std::string harness = shipped.at("harness");
    writeFile(harness, readText(harness) + "\n");
    for (const std::string& file : certificates) {
        const Reply reply = verify(file);
        CHECK(reply.exitCode == 1);
        CHECK(reply.json.at("problems").at(0).at("subject") == harness);
    }
    CHECK(workspace.ask({"verify", certificates[0], "--key", ""}).exitCode == 2);
}

TEST_CASE("diff exits 1 on a drop beyond its tolerance, and 2 on a file that is no certificate")
{
    const Workspace workspace;
    writeFile(workspace / "old.json", certificateToJson(sampleCertificate(examplePlan(), 100)));
    writeFile(workspace / "new.json", certificateToJson(sampleCertificate(examplePlan(), 80)));
    const Reply reply = workspace.ask({"diff", "old.json", "new.json"});
    CHECK(reply.exitCode == 1);
    CHECK(itemWith(reply.json.at("changes"), "subject", "edges").at("dropped") == true);
    CHECK(workspace.ask({"diff", "new.json", "old.json"}).exitCode == 0);
    CHECK(workspace.ask({"diff", "old.json", "new.json", "--tolerance", "25"}).exitCode == 0);
    CHECK(workspace.ask({"diff", "old.json", workspace.save(examplePlan())}).exitCode == 2);
}

} // namespace
} // namespace assay::test
