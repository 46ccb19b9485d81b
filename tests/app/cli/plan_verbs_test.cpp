#include "model/format/certificate_file.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

TEST_CASE("gates lists each gate with its title")
{
    const Reply reply = Workspace().ask({"gates"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json.at("gates").size() == allOf<Gate>().size());
    CHECK(itemWith(reply.json.at("gates"), "id", "S2").at("title") == "Contract");
    CHECK(itemWith(reply.json.at("gates"), "id", "D1").at("jvm_purpose") ==
          "Each call of the plan is in the harness's bytecode.");
    CHECK(itemWith(reply.json.at("jvm_codes"), "code", "S2.OFFSET").at("fix") ==
          "Pass 0 as the offset");
}

TEST_CASE("validate passes a sound plan, and writes nothing")
{
    const Workspace workspace;
    const Reply reply = workspace.ask({"validate", workspace.save(examplePlan())});
    CHECK(reply.exitCode == 0);
    CHECK(itemWith(reply.json.at("gates"), "id", "S1").at("verdict") == "pass");
    CHECK_FALSE(exists(workspace / "assay-out"));
}

TEST_CASE("validate exits 1 on a blocked plan, and gives the violation with its fix")
{
    const Workspace workspace;
    const std::string file = workspace.save(leakingPlan());
    const Reply reply = workspace.ask({"validate", file});
    CHECK(reply.exitCode == 1);
    const auto gate = itemWith(reply.json.at("gates"), "id", "S1");
    CHECK(gate.at("verdict") == "fail");
    const auto leak = itemWith(gate.at("violations"), "code", "S1.LEAK");
    CHECK(leak.at("severity") == "block");

    const std::string page = workspace.run({"validate", file}).output;
    CHECK(mentions(page, "S1.LEAK (Lifetime)"));
    CHECK(mentions(page, leak.at("message").get<std::string>()));
    CHECK(mentions(page, "Fix: " + leak.at("fix").get<std::string>()));
}

TEST_CASE("emit writes a harness, a driver and a build script, and gives their absolute paths")
{
    const Workspace workspace;
    const Reply reply = workspace.ask({"emit", workspace.save(examplePlan()), "-o", "où ça"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json.at("harness") == (workspace / "où ça/harness.c").string());
    CHECK(reply.json.at("files").size() == 3);
    CHECK(std::ranges::all_of(reply.json.at("files"), isAbsoluteFile));
}

TEST_CASE("explain shows each call, and exits 1 on an input that faults")
{
    const Workspace workspace;
    const std::string plan = workspace.save(examplePlan());
    writeFile(workspace / "good", "a = 1\nb = 2\n");
    writeFile(workspace / "bad", exampleCrashingInput);

    const Reply good = workspace.ask({"explain", plan, "good"});
    CHECK(good.exitCode == 0);
    CHECK(itemWith(good.json.at("slices"), "slice", "input").at("length") == 12);
    CHECK(itemWith(good.json.at("calls"), "step", "count").at("result") == "2");

    const RunResult bad = workspace.run({"explain", plan, "bad"});
    INFO(bad.output);
    CHECK(bad.code == 1);
    CHECK(mentions(bad.output, "never came back"));
    CHECK(mentions(bad.output, "heap-buffer-overflow in unescaped"));
}

TEST_CASE("certify certifies a sound plan, says what it cannot find, and does not do it twice")
{
    const Workspace workspace;
    const std::string plan = workspace.save(examplePlan(Defect::Repaired));
    const Reply reply = workspace.ask({"certify", plan, "--campaign-seconds", "1"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json.at("verdict") == "certified");
    CHECK(itemWith(reply.json.at("gates"), "id", "D8").at("verdict") == "pass");
    CHECK(itemWith(reply.json.at("gates"), "id", "D9").at("verdict") == "not_applicable");
    CHECK(itemWith(reply.json.at("cannot_find"), "id", "input_size").at("text").is_string());
    const auto platform = itemWith(reply.json.at("platforms"), "verdict", "pass");
    CHECK(platform.at("inputs_run") > 0);
    CHECK(isAbsoluteFile(reply.json.at("certificate")));
    CHECK(reply.json.at("reused") == false);

    const RunResult again = workspace.run({"certify", plan, "--campaign-seconds", "1"});
    CHECK(again.code == 0);
    CHECK(mentions(again.output, "Nothing has changed"));
    CHECK(workspace.run({"certify", plan, "--profile", "thread"}).code == 2);
}

TEST_CASE("certify --close-gap applies an entry's remedy, and exits 2 for one that has none")
{
    const Workspace workspace;
    const std::string plan = workspace.save(leakingPlan());
    const RunResult closed = workspace.run({"certify", plan, "--close-gap", "input_size"});
    CHECK(mentions(closed.output, "more than 1048576 bytes"));
    CHECK(workspace.run({"certify", plan, "--close-gap", "data_races"}).code == 2);
}

TEST_CASE("certify -o FILE.json writes the certificate there, and exits 1 if it is refused")
{
    const Workspace workspace;
    const RunResult result = workspace.run(
        {"certify", workspace.save(leakingPlan()), "-o", "c.json", "--work", "w", "--no-campaign"});
    CHECK(result.code == 1);
    CHECK(mentions(result.output, "WHAT THIS HARNESS CANNOT FIND"));
    CHECK(parseCertificate(readText(workspace / "c.json"), "c.json").verdict() ==
          CertificateVerdict::Refused);
    CHECK(is_directory(workspace / "w"));
    CHECK_FALSE(exists(workspace / "assay-out"));
}

} // namespace
} // namespace assay::test
