#include "app/cli/syntax/request_arguments.h"
#include "engine/audit/report/audit_report.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/audited_tree.h"

#include <doctest/doctest.h>

using namespace assay;
using namespace assay::test;
using nlohmann::json;

namespace {

class AuditedProject : public Workspace {
public:
    AuditedProject() { writeAuditedTree(path()); }

    Reply audit(Words words) const
    {
        words.insert(words.begin(), "audit");
        words.insert(words.end(),
                     {"--header", "lib/note.h", "--source", "lib/note.c", "--fail-on", "warn"});
        return ask(words);
    }

    Reply certify(const std::string& file) const
    {
        return audit({file, "--certify", "--seeds", "seeds", "--campaign-seconds", "0",
                      "--no-positive-control"});
    }

    json certificateIn(const Reply& reply) const
    {
        return json::parse(readText(reply.json["harnesses"][0]["certificate"].get<std::string>()));
    }

    void prepend(const Path& file, const std::string& text) const
    {
        writeFile(*this / file, text + readText(*this / file));
    }
};

std::string verdictOf(const json& certificate, const std::string& gate)
{
    return itemWith(certificate["gates"], "id", gate)["verdict"];
}

} // namespace

TEST_CASE("audit grades a tree, and a baseline lets CI pass until something new comes")
{
    const AuditedProject project;
    const Reply first = project.audit({"fuzz", "--sarif", "a.sarif", "--plans", "plans"});
    CHECK(first.exitCode == 1);
    const json leaky = itemWith(first.json["harnesses"], "path", project / "fuzz/leaky.c");
    CHECK(leaky["fidelity"] == "high");
    const json leak = itemWith(leaky["violations"], "code", "S1.LEAK");
    CHECK(leak["line"] == lineOfEarlyReturn);
    CHECK_FALSE(leak["steps"].empty());
    CHECK(first.json["not_graded"][0]["path"] == (project / "fuzz/util.c").string());
    CHECK(json::parse(readText(project / "a.sarif"))["version"] == "2.1.0");
    CHECK(project.run({"graph", "plans/sound.plan.json"}).succeeded());
    CHECK_FALSE(isThere(project / "assay-out"));

    CHECK(project.audit({"fuzz", "--write-baseline", "known.json"}).exitCode == 0);
    project.prepend("fuzz/leaky.c", "// moved\n\n");
    CHECK(project.audit({"fuzz", "--baseline", "known.json"}).exitCode == 0);
    std::filesystem::copy(project / "fuzz/leaky.c", project / "fuzz/new.c");
    CHECK(project.audit({"fuzz", "--baseline", "known.json"}).exitCode == 1);
    CHECK(project.ask({"audit", "fuzz/util.c"}).exitCode == 2);
}

TEST_CASE("bounds finds the leak that an options file hides")
{
    const AuditedProject project;
    std::filesystem::copy(project / "fuzz/leaky.c", project / "fuzz/watched.c");
    const Reply plain = project.ask({"bounds", "."});
    CHECK(plain.exitCode == 0);
    const json& found = plain.json["projects"][0];
    CHECK(itemWith(found["bounds"], "setting", "detect_leaks")["line"] == 7);
    CHECK(found["build_only"][0]["setting"] == "detect_odr_violation");
    CHECK(found["hidden_leaks"].is_null());

    const Reply crossed = project.ask({"bounds", ".", "--cross-reference"});
    CHECK(crossed.exitCode == 1);
    const json& leaks = crossed.json["projects"][0]["hidden_leaks"];
    REQUIRE(leaks.size() == 1);
    CHECK(leaks[0]["path"] == (project / "fuzz/leaky.c").string());
    CHECK(leaks[0]["named"] == true);

    // Now either may be the source of the fuzzer that the setting is for.
    std::filesystem::rename(project / "fuzz/leaky.c", project / "fuzz/renamed.c");
    const json unsure = project.ask({"bounds", ".", "--cross-reference"}).json["projects"][0];
    REQUIRE(unsure["hidden_leaks"].size() == 2);
    CHECK(unsure["hidden_leaks"][0]["named"] == false);
}

TEST_CASE("a file is certified as it is written, and its certificate is verified and exported")
{
    const AuditedProject project;
    const Reply reply = project.certify("fuzz/sound.c");
    REQUIRE(reply.exitCode == 0);
    const std::string file = reply.json["harnesses"][0]["certificate"];
    const json certificate = project.certificateIn(reply);
    CHECK(certificate["recipe"]["authored_harness"]["sha256"] ==
          certificate["build"]["harness_sha256"]);
    for (const char* gate : {"S1", "D1", "D3", "D10"})
        CHECK_MESSAGE(verdictOf(certificate, gate) == "pass", gate);
    CHECK(verdictOf(certificate, "EMIT") == "not_applicable");
    CHECK(verdictOf(certificate, "D11") == "not_applicable");
    CHECK(project.ask({"verify", file, "--rerun", "--trust"}).exitCode == 0);

    REQUIRE(project.ask({"export", file, "--format", "bundle", "--output", "kit"}).exitCode == 0);
    CHECK(readText(project / "kit/harness.c") == readText(project / "fuzz/sound.c"));
    CHECK(project.ask({"verify", "kit/certificate.json"}).exitCode == 0);

    project.prepend("fuzz/sound.c", "\n");
    CHECK(mentions(project.ask({"verify", file}).json["problems"].dump(), "sound.c"));
    CHECK(project.ask({"export", file, "--format", "bundle", "--output", "late"}).exitCode == 2);

    // No comment reaches a certificate.
    project.prepend("fuzz/leaky.c", "// assay-ignore-file\n");
    const Reply leaky = project.certify("fuzz/leaky.c");
    CHECK(leaky.exitCode == 1);
    const json refused = project.certificateIn(leaky);
    CHECK(itemWith(refused["gates"], "id", "S1")["violations"][0]["code"] == "S1.LEAK");
    CHECK(verdictOf(refused, "D9") == "fail");
}

TEST_CASE("a C++ file is certified beside a library in C, and a crash names the file itself")
{
    const AuditedProject project;
    writeFile(project / "fuzz/sound.cc", R"(#include <memory>
extern "C" {
  #include "../lib/note.h"
}
extern "C" int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  std::unique_ptr<note, decltype(&note_free)> parsed(note_parse(data, size), note_free);
  if (parsed) note_words(parsed.get());
  return 0;
}
)");
    writeFile(project / "seeds/boom", "BOOM");
    const json certificate = project.certificateIn(project.certify("fuzz/sound.cc"));
    CHECK(verdictOf(certificate, "S1") == "pass");
    REQUIRE_FALSE(certificate["faults"].empty());
    CHECK(mentions(certificate["faults"][0]["stack"].dump(), (project / "fuzz/sound.cc").string()));

    // A namesake's lift leaves this one in the project, and takes the place of its own.
    std::filesystem::remove(project / "seeds/boom");
    CHECK(project.certificateIn(project.certify("fuzz/sound.c"))["plan"] == "sound_2");
    project.prepend("fuzz/sound.c", "\n");
    const Reply again =
        project.ask({"certify", "assay-out/plans/note/sound_2.plan.json", "--as-written",
                     "fuzz/sound.c", "--no-campaign", "--no-positive-control"});
    CHECK(again.exitCode == 0);
    CHECK(isThere(project / "assay-out/plans/note/sound.plan.json"));
    CHECK_FALSE(isThere(project / "assay-out/plans/note/sound_2_2.plan.json"));
}

TEST_CASE("a harness that does not build is graded, and gets no certificate")
{
    const AuditedProject project;
    const Reply reply = project.ask({"audit", "fuzz/sound.c", "-I", "lib", "--certify"});
    CHECK(reply.exitCode == 2);
    const json& harness = reply.json["harnesses"][0];
    CHECK(harness["certificate"].is_null());
    CHECK(mentions(harness["not_certified"]["diagnostic"].get<std::string>(), "note_parse"));
}

TEST_CASE("an audit's command reads back as the same request")
{
    const AuditReportRequest request{.audit = {{"a.c", "-b"}, auditedLibrary("/p"), 0, false},
                                     .options = {"out", 3},
                                     .baseline = "old.json",
                                     .newBaseline = "new.json",
                                     .plansFolder = "plans",
                                     .outputs = {{AuditFormat::Sarif, "log"}},
                                     .failOn = Severity::Warn,
                                     .certify = true,
                                     .campaignSeconds = 2,
                                     .positiveControl = false};
    const Words words = commandFor(request);
    CHECK(cli::auditArguments(cli::Invocation({words.begin() + 1, words.end()})) == request);
}
