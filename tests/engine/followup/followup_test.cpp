#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/followup/bisect.h"
#include "engine/followup/debugger.h"
#include "engine/followup/export_findings.h"
#include "engine/followup/other_sources.h"
#include "engine/followup/recheck.h"
#include "engine/triage/finding_store.h"
#include "engine/triage/review.h"
#include "engine/triage/triage.h"
#include "model/format/json/json_text.h"
#include "model/format/plan_file.h"
#include "tests/support/planted_library.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

constexpr std::string_view sound = "size < 4 ? size : 4";
constexpr std::string_view faulty = "size";

bool has(const std::string& text, std::string_view part)
{
    return text.find(part) != std::string::npos;
}

RunResult run(std::vector<std::string> arguments, const Path& folder = {})
{
    return runProcess({.arguments = std::move(arguments), .workFolder = folder}, {});
}

void writeLibrary(const Path& folder, std::string_view length, std::string_view more = {})
{
    writeFile(folder / "tag.h", "#include <stddef.h>\nint tag_read(const char *s, size_t size);\n");
    writeFile(folder / "tag.c",
              "#include \"tag.h\"\n#include <stdlib.h>\n#include <string.h>\n" + std::string(more) +
                  "\nint tag_read(const char *s, size_t size) {\n"
                  "  char *volatile tag = calloc(1, 4);\n"
                  "  memcpy(tag, s, " +
                  std::string(length) +
                  ");\n  int first = tag[0];\n  free(tag);\n  return first;\n}\n");
}

// A library with one overflow, and a project in which that has been grouped.
struct Triaged {
    Triaged()
    {
        writeLibrary(library, faulty);
        writeFile(folder / "fuzz.c", "#include \"tag.h\"\n#include <stdint.h>\n"
                                     "int LLVMFuzzerTestOneInput(const uint8_t *d, size_t n) {\n"
                                     "  tag_read((const char *)d, n);\n  return 0;\n}\n");
        writeFile(folder / "crash", "*/ \"?\?/ <b>");
        const TriageResult result =
            triage({.subject = folder / "fuzz.c",
                    .inputs = {folder / "crash"},
                    .target = {.sources = {library / "tag.c"}, .includeDirs = {library}},
                    .options = options,
                    .sanitizers = {"address"},
                    .groupOnly = true},
                   backends, {});
        REQUIRE(result.findings.size() == 1);
    }

    RecheckOutcome recheck(const Path& root = {}) const
    {
        return recheckFindings({{}, root, options}, backends, {}).at(0).rechecks.back().outcome;
    }

    std::string exported(FindingFormat format) const
    {
        return readText(exportFindings({{1}, format, folder / "out", options}, backends, {}).at(0));
    }

    std::string git(std::vector<std::string> words) const
    {
        words.insert(words.begin(), {"git", "-c", "user.name=T", "-c", "user.email=t@example.org"});
        const RunResult result = run(words, library);
        REQUIRE_MESSAGE(result.succeeded(), result.errors);
        return result.output;
    }

    std::string commit(std::string_view length, const std::string& more) const
    {
        writeLibrary(library, length, more);
        git({"add", "."});
        git({"commit", "-m", more});
        return git({"rev-parse", "HEAD"}).substr(0, 40);
    }

    ScratchFolder folder;
    Path library = folder / "lïb $(x)";
    RunOptions options{.project = folder / "project"};
    Backends backends = wireBackends();
};

} // namespace

TEST_CASE("a path moves with its folder, and a neighbour with a longer name does not")
{
    CHECK(movedWord("/a/lib/x.c", "/a/lib", "/b") == "/b/x.c");
    CHECK(movedWord("-I/a/lib", "/a/lib", ".") == "-I.");
    CHECK(movedWord("/a/library/x.c", "/a/lib", "/b") == "/a/library/x.c");
    CHECK(movedWord("/z/a/lib/x.c", "/a/lib", "/b") == "/z/a/lib/x.c");
}

TEST_CASE("a re-check tells fixed sources from those that still fault, or do not build")
{
    const Triaged project;
    const Path other = project.folder / "other";
    CHECK(project.recheck() == RecheckOutcome::StillFaults);
    writeLibrary(other, faulty, "\n\n/* The lines have moved. */\n");
    CHECK(project.recheck(other) == RecheckOutcome::StillFaults);
    writeLibrary(other, "limit(size)", "size_t limit(size_t);");
    CHECK(project.recheck(other) == RecheckOutcome::NotRun);
    writeFile(other / "limit.c", "unsigned long limit(unsigned long n) { return n < 4 ? n : 4; }");
    CHECK(project.recheck(other) == RecheckOutcome::Fixed);
    writeLibrary(other, "(abort(), 0)");
    CHECK(project.recheck(other) == RecheckOutcome::FaultsDifferently);
    CHECK(project.recheck(project.folder / "project") == RecheckOutcome::NotRun);
    CHECK_THROWS_AS(project.recheck(project.folder / "missing"), Error);
}

TEST_CASE("bisection names the commit that brought the fault in, and leaves the checkout alone")
{
    const Triaged project;
    const auto bisect = [&](const std::string& good) {
        return bisectFinding({.finding = 1, .good = good, .options = project.options},
                             project.backends, {})
            .bisection.value();
    };
    CHECK_THROWS_WITH_AS(bisect(""), doctest::Contains("not in a git repository"), Error);
    project.git({"init"});
    const std::string first = project.commit(sound, "/* 1 */");
    project.commit(sound, "does not compile");
    project.commit(sound, "/* 3 */");
    const std::string culprit = project.commit(faulty, "/* 4 */");
    project.commit(faulty, "/* 5 */");
    writeLibrary(project.library, faulty, "/* not committed */");

    CHECK(bisect("").commit == culprit);
    CHECK(bisect(first).subject == "/* 4 */");
    CHECK_THROWS_WITH_AS(bisect(culprit), doctest::Contains("does not run clean"), Error);
    CHECK_THROWS_WITH_AS(bisect("--all"), doctest::Contains("is no commit"), Error);
    CHECK(has(readText(project.library / "tag.c"), "not committed"));
    CHECK_FALSE(exists(project.library / ".git/BISECT_LOG"));

    INFO("a commit that does not build, just before the first bad one, is a suspect too");
    const std::string clean = project.commit(sound, "/* 6 */");
    project.commit(faulty, "nor does this");
    project.commit(faulty, "/* 8 */");
    const FindingBisection unsure = bisect(clean);
    CHECK(unsure.commit.empty());
    CHECK(unsure.candidates.size() == 2);
}

TEST_CASE("an exported folder shows the fault with one command, and none on fixed sources")
{
    const Triaged project;
    const Path folder = project.folder / "sent";
    exportFindings({{}, FindingFormat::Folder, folder, project.options}, project.backends, {});
    CHECK(has(run({folder / "reproduce.sh"}).errors, "heap-buffer-overflow"));
    writeLibrary(project.folder / "fixed", sound);
    CHECK(run({folder / "reproduce.sh", project.folder / "fixed"}).succeeded());
    CHECK(has(readText(folder / "report.md"), "grouped and not judged"));

    addNote(*project.backends.openFindings(project.options.project, OpenMode::Existing), 1,
            "<script>alert(1)</script>", "me");
    const std::string page = project.exported(FindingFormat::Html);
    CHECK(has(page, "&lt;script&gt;"));
    CHECK_FALSE(has(page, "<script>"));
    CHECK_FALSE(has(page, "<b>"));

    const Json result =
        Json::parse(project.exported(FindingFormat::Sarif))["runs"][0]["results"][0];
    const Json place = result["locations"][0]["physicalLocation"];
    CHECK(result["ruleId"] == "heap-buffer-overflow");
    CHECK(place["artifactLocation"]["uri"] == "tag.c");
    CHECK(place["region"]["startLine"] == 7);
    CHECK_FALSE(result["properties"].contains("rung"));
    CHECK_THROWS_AS(
        exportFindings({{1}, FindingFormat::Source, project.folder / "fuzz.c", project.options},
                       project.backends, {}),
        Error);
}

TEST_CASE("the standalone source of a plan has only the optional calls that the input takes")
{
    const test::PlantedLibrary library;
    Plan plan = library.plan();
    const Step call = *plan.calls().front();
    plan.body.insert(plan.body.begin(), {"maybe", Choice{condition::Sometimes{60000, 7},
                                                         {{"hardly_ever", call.action}}}});
    const ScratchFolder folder;
    writeFile(folder / "plan.json", planToJson(plan));
    writeFile(folder / "crash", test::plantedDefect("write").input());
    const RunOptions options{.project = folder / "project"};
    const Backends backends = wireBackends();
    triage({.subject = folder / "plan.json",
            .inputs = {folder / "crash"},
            .options = options,
            .groupOnly = true},
           backends, {});
    exportFindings({{}, FindingFormat::Folder, folder / "sent", options}, backends, {});
    const std::string source = readText(folder / "sent/reproduce.c");
    CHECK(has(source, "planted_run("));
    CHECK_FALSE(has(source, "60000"));
    CHECK(has(run({folder / "sent/reproduce.sh"}).errors, test::plantedDefect("write").kind));
}

TEST_CASE("the reproduction of a hang, an exhaustion or undefined behaviour fails too")
{
    const test::PlantedLibrary library;
    const ScratchFolder folder;
    const std::map<std::string, std::string> said{{"timeout", "sending signal"},
                                                  {"out-of-memory", "allocation-size-too-big"},
                                                  {"signed-integer-overflow", "add_offset"}};
    for (const std::string name : {"hang", "out-of-memory", "signed-overflow"})
        writeFile(folder / "crashes" / name, test::plantedDefect(name).input());
    const RunOptions options{.project = folder / "project"};
    const Backends backends = wireBackends();
    const TriageResult result = triage({.subject = library.harnessFile(),
                                        .inputs = {folder / "crashes"},
                                        .target = library.request(),
                                        .options = options,
                                        .timeoutSeconds = 2,
                                        .groupOnly = true},
                                       backends, {});
    REQUIRE(result.findings.size() == said.size());
    exportFindings({{}, FindingFormat::Folder, folder / "sent", options}, backends, {});
    for (const Finding& finding : result.findings) {
        const RunResult shown =
            run({"env", "LC_ALL=C", folder / "sent" / labelOf(finding.id) / "reproduce.sh"});
        CHECK_FALSE(shown.succeeded());
        CHECK_MESSAGE(has(shown.errors, said.at(finding.crash.kind)), shown.errors);
    }
}

TEST_CASE("the debugger stops at the fault, with the library's variables in view")
{
    const Triaged project;
    const Path script = debugFinding({1, project.options}, project.backends, {});
    CHECK(has(run({script, "-batch"}).output, "tag_read (s="));
}
