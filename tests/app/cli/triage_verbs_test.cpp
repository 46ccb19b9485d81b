#include "app/cli/syntax/triage_arguments.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/planted_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

std::string logOf(const std::string& function, int line)
{
    return "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x5000000 at pc 0x1\r\n"
           "    #0 0x55f0 in " +
           function + " /src/lib.c:" + std::to_string(line) + ":3\r\n";
}

TEST_CASE("triage gives the promised keys, and exits 1 on a defect and 0 with none")
{
    const Workspace workspace;
    const PlantedLibrary library;
    const auto triage = [&](const std::string& input) {
        return workspace.ask(
            {"triage", library.harnessFile(), input, "--source", library.sourceFile()});
    };
    writeFile(workspace / "crashes/crash-1", plantedDefect("null").input(1));
    const Reply reply = triage("crashes");
    CHECK(reply.exitCode == 1);
    REQUIRE(reply.json.at("findings").size() == 1);
    const nlohmann::json finding = reply.json["findings"][0];
    CHECK(finding["kind"] == "SEGV");
    CHECK(finding["rung"] == 2);
    CHECK(finding["blame"] == "library");
    CHECK(finding["top_frame"] == "follow_link");
    CHECK(finding["inputs"] == nlohmann::json{(workspace / "crashes/crash-1").string()});
    CHECK(readBytes(finding["minimized"].get<std::string>()).size() == 4);
    CHECK(finding["reproduction_rate"] == 1);
    CHECK(mentions(workspace.run({"findings", "show", "F-0001"}).output, "planted.c:"));

    writeFile(workspace / "harmless", "hello");
    const Reply clean = triage("harmless");
    CHECK(clean.exitCode == 0);
    CHECK(mentions(clean.json.at("passed_over").at(0)["reason"].get<std::string>(),
                   "does not crash"));

    makeFolder(workspace / "empty");
    const Reply empty = triage("empty");
    CHECK(empty.exitCode == 2);
    CHECK(mentions(empty.errors, "has no crashing inputs"));
}

TEST_CASE("a log with no input is a finding on rung 1, from a file or from standard input")
{
    const Workspace workspace;
    writeFile(workspace / "ci.log", "\xef\xbb\xbf" + logOf("parse", 5));
    const Reply reply = workspace.ask({"triage", "--report", "ci.log"});
    CHECK(reply.exitCode == 1);
    const nlohmann::json finding = reply.json.at("findings").at(0);
    CHECK(finding["top_frame"] == "parse");
    CHECK(finding["rung"] == 1);
    CHECK(finding["reproduction_rate"].is_null());
    CHECK(finding["minimized"].is_null());

    const RunResult piped = workspace.execute(
        {"sh", "-c", "\"$0\" triage --report - < ci.log", assayCommand({}).front()});
    CHECK(mentions(piped.output, "F-0001"));

    writeFile(workspace / "quiet.log", "all is well\n");
    CHECK(workspace.ask({"triage", "--report", "quiet.log"}).exitCode == 2);
}

TEST_CASE("findings lists, merges, splits and annotates")
{
    const Workspace workspace;
    writeFile(workspace / "a.log", logOf("parse", 5));
    writeFile(workspace / "b.log", logOf("print", 9));
    workspace.run({"triage", "--report", "a.log", "--report", "b.log"});
    const auto count = [&] { return workspace.ask({"findings"}).json.at("findings").size(); };
    const auto after = [&](Words words) {
        words.insert(words.begin(), "findings");
        return workspace.ask(words).json.at("finding");
    };
    CHECK(count() == 2);
    CHECK(after({"merge", "1", "F-0002"})["logs"].size() == 2);
    CHECK(count() == 1);
    CHECK(after({"split", "1", "b.log"})["id"] == "F-0003");
    CHECK(after({"note", "1", "seen before"})["notes"][0]["text"] == "seen before");
    CHECK(after({"status", "1", "reported"})["status"] == "reported");

    const auto overridden = after({"override", "1", "--rung", "4", "--reason", "checked in gdb"});
    CHECK(overridden["override"]["rung"] == 4);
    CHECK(overridden["rung"] == 1);
    CHECK(mentions(after({"attach", "1", "a.log", "--rung", "5", "--reason", "my demo"}).dump(),
                   "my demo"));
    CHECK(workspace.ask({"findings", "ignore", "log_*"}).json["ignored_frames"].size() == 1);
    writeFile(workspace / "known.json", R"({"0123456789abcdef": "bug 12"})");
    CHECK(workspace.ask({"findings", "known", "known.json"}).json["known"] == 1);

    for (const Words& wrong : {Words{"findings", "show", "9"},
                               {"findings", "show", "x"},
                               {"findings", "status", "1", "odd"},
                               {"findings", "merge", "1"},
                               {"findings", "frob"},
                               {"findings", "-o", "nowhere"}})
        CHECK(workspace.ask(wrong).exitCode == 2);
}

TEST_CASE("a finding is explained, exported, debugged, re-checked and bisected")
{
    const Workspace workspace;
    const auto commit = [&](const std::string& length) {
        writeFile(workspace / "lib/tag.c", "#include \"tag.h\"\n#include <string.h>\n"
                                           "int tag_read(const char *text, size_t size) {\n"
                                           "  char tag[4] = {0};\n  memcpy(tag, text, " +
                                               length +
                                               ");\n"
                                               "  return tag[size % 4];\n}\n");
        const Words git{"git", "-C", "lib", "-c", "user.name=T", "-c", "user.email=t@example.org"};
        std::string said;
        for (Words words :
             {Words{"init"}, {"add", "."}, {"commit", "-m", length}, {"rev-parse", "HEAD"}}) {
            words.insert(words.begin(), git.begin(), git.end());
            said = workspace.execute(words).output;
        }
        return said.substr(0, said.find('\n'));
    };
    writeFile(workspace / "lib/tag.h",
              "#include <stddef.h>\nint tag_read(const char *text, size_t size);\n");
    writeFile(workspace / "fuzz.c", "#include \"tag.h\"\n"
                                    "int LLVMFuzzerTestOneInput(const char *data, size_t size) {\n"
                                    "  tag_read(data, size);\n  return 0;\n}\n");
    writeFile(workspace / "crash", "too long");
    const std::string good = commit("size < 4 ? size : 4");
    const std::string culprit = commit("size");
    REQUIRE(workspace
                .ask({"triage", "fuzz.c", "crash", "--source", "lib/tag.c", "--sanitizer",
                      "address", "--group-only"})
                .exitCode == 1);

    const nlohmann::json call = workspace.ask({"explain", "F-0001"}).json.at("calls").at(0);
    CHECK(call["function"] == "tag_read");
    CHECK(call["outcome"] == "faulted");
    CHECK(call["arguments"][0]["given"] == "&input[0]");
    CHECK(call["arguments"][1]["given"] == "8");

    for (const std::string name : {"r.md", "r.html", "r.sarif", "r.c", "sent"})
        CHECK(isAbsoluteFile(
            workspace.ask({"export-findings", "--output", name}).json.at("files").at(0)));
    CHECK(mentions(readText(workspace / "r.c"), "int main("));
    CHECK(isAbsoluteFile(workspace.ask({"debug", "F-0001"}).json.at("script")));

    const Reply bisected = workspace.ask({"bisect", "F-0001", "--good", good});
    CHECK(bisected.exitCode == 0);
    CHECK(bisected.json.at("commit") == culprit);

    const Reply faulty = workspace.ask({"recheck"});
    CHECK(faulty.exitCode == 1);
    CHECK(faulty.json.at("rechecks").at(0)["outcome"] == "still_faults");
    commit("size < 4 ? size : 4");
    CHECK(workspace.ask({"recheck", "F-0001"}).exitCode == 0);
    commit("does not compile");
    CHECK(workspace.ask({"recheck"}).exitCode == 3);

    for (const Words& wrong : {Words{"recheck", "F-0009"},
                               {"bisect"},
                               {"debug"},
                               {"explain", "F-0009"},
                               {"export-findings"},
                               {"export-findings", "--output", "r.doc"},
                               {"export-findings", "--format", "c", "--output", "fuzz.c"}})
        CHECK(workspace.ask(wrong).exitCode == 2);
}

TEST_CASE("a triage's command reads back as the same request")
{
    const TriageRequest request{.subject = "fuzzer",
                                .arguments = {"--in", "@@"},
                                .inputs = {"a", "-b"},
                                .logs = {"ci.log"},
                                .findings = {3},
                                .target = {.sources = {"lib.c"}},
                                .options = {"out", 2},
                                .sanitizers = {"memory"},
                                .timeoutSeconds = 4,
                                .campaignSeconds = 60,
                                .ignoredFrames = {"log_*"},
                                .knownBugs = "known.json",
                                .groupOnly = true};
    const Words command = commandFor(request);
    CHECK(cli::triageArguments(cli::Invocation({command.begin() + 1, command.end()})).request ==
          request);
}

} // namespace
} // namespace assay::test
