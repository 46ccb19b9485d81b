#include "engine/audit/report/baseline.h"
#include "engine/audit/report/formats.h"
#include "engine/audit/report/scoring.h"
#include "engine/followup/sarif.h"
#include "engine/run/lines.h"
#include "tests/support/failure.h"

#include <cstdlib>
#include <doctest/doctest.h>
#include <iostream>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

using namespace assay;
using nlohmann::json;
using test::Mentioning;

namespace {

// A tree whose files are graded by a rule of the test's: each line with `make(` leaks.
class Tree {
public:
    Path operator/(const Path& name) const { return m_folder / "a tree é" / name; }

    ScoredHarness graded(const std::string& text, const Path& name = "fuzz/a.c",
                         Fidelity fidelity = Fidelity::High) const
    {
        const Path file = *this / name;
        writeFile(file, text);
        HarnessAudit audit{.file = file, .status = AuditStatus::Graded, .fidelity = fidelity};
        int line = 0;
        for (const std::string_view each : linesOf(text)) {
            const SourceLocation at{file, ++line};
            if (!contains(each, "make("))
                continue;
            const Violation leak{.code = "S1.LEAK",
                                 .message = verbatim("doc[0] leaks"),
                                 .fix = {verbatim("Free it")},
                                 .path = {{verbatim("from here"), {}, SourceLocation{file, 1}}}};
            audit.violations.push_back({Gate::S1, leak, at, "doc"});
        }
        return scoreHarness(std::move(audit));
    }

    AuditReport reportOf(std::vector<ScoredHarness> files) const
    {
        return {absolutePath(*this / ""), std::move(files)};
    }

    // One file of each kind.
    AuditReport mixed() const
    {
        return reportOf({graded("\nmake();\nmake(); // assay-ignore: ours\n"),
                         graded("make();\n", "low.c", Fidelity::Low),
                         scoreHarness({.file = *this / "util.c", .reason = verbatim("no entry")})});
    }

private:
    ScratchFolder m_folder;
};

// A letter for each violation: it counts, or is unverified, suppressed or in the baseline.
std::string scoresOf(const ScoredHarness& harness)
{
    std::string letters;
    for (const ScoredViolation& each : harness.violations)
        letters += std::string_view("cusb").at(static_cast<std::size_t>(each.score));
    return letters;
}

} // namespace

TEST_CASE("a comment suppresses what it names, on its own line or the next line of code")
{
    const Tree tree;
    const auto scores = [&](const std::string& text) { return scoresOf(tree.graded(text)); };
    CHECK(scores("make(); // assay-ignore(S1.LEAK)\nmake();\n") == "sc");
    CHECK(scores("/* assay-ignore(S2, S1) */\r\n\r\n// more\r\nmake();\r\nmake();\r\n") == "sc");
    CHECK(scores("make();\n// assay-ignore-file(S1)\nmake();\n") == "ss");
    CHECK(scores("make(); // assay-ignore(S1.LEA)\nmake(); // assay-ignore(S2)\n") == "cc");
    CHECK(scores("make(\"\\\" // assay-ignore\");\nmake(R\"x(\" // assay-ignore )x\");\n") == "cc");
    CHECK(scores("make(1'000, '\"'); // assay-ignore\nmake(); // never assay-ignore\n") == "sc");

    const ScoredHarness harness =
        tree.graded("make(); /* assay-ignore(S1): by design */\n// assay-ignore\nother();\n");
    CHECK(harness.violations.at(0).justification == "by design");
    REQUIRE(harness.idleComments.size() == 1);
    CHECK(harness.idleComments[0].line == 2);
}

TEST_CASE("only a violation that counts fails the audit")
{
    const Tree tree;
    const auto fails = [&](ScoredHarness harness, Severity failOn = Severity::Block) {
        return failsAudit(tree.reportOf({std::move(harness)}), failOn);
    };
    CHECK(fails(tree.graded("make();\n")));
    CHECK_FALSE(fails(tree.graded("make(); // assay-ignore\n")));
    CHECK_FALSE(fails(tree.graded("make();\n", "a.c", Fidelity::Low), Severity::Warn));
    ScoredHarness warned = tree.graded("make();\n");
    warned.violations[0].violation.severity = Severity::Warn;
    CHECK_FALSE(fails(warned));
    CHECK(fails(warned, Severity::Warn));
}

TEST_CASE("a baseline excuses what it lists wherever the lines move, and nothing more")
{
    const Tree tree;
    const Path file = tree / "ci/baseline.json";
    writeBaseline(tree.reportOf({tree.graded("a = make(1);\n")}), file);
    const auto excused = [&](ScoredHarness harness, const Path& root = "/") {
        Baseline(file, root).excuse(harness);
        return harness;
    };
    CHECK(scoresOf(excused(tree.graded("\n\n  a=make(1);\n"))) == "b");
    CHECK(scoresOf(excused(tree.graded("a = make(renamed);\n"))) == "b");
    CHECK(scoresOf(excused(tree.graded("a = make(2);\na = make(1);\n"))) == "cb");
    CHECK(scoresOf(excused(tree.graded("a = make(1);\na = make(1);\n"))) == "bc");
    CHECK(scoresOf(excused(tree.graded("a = make(1);\n", "fuzz/b.c"))) == "c");
    CHECK(excused(tree.graded("mended();\n")).fixed == 1);
    CHECK(excused(tree.graded("unclear();\n", "fuzz/a.c", Fidelity::Low)).fixed == 0);

    const Tree clone;
    CHECK(scoresOf(excused(clone.graded("a = make(1);\n"), clone.reportOf({}).root)) == "b");
}

TEST_CASE("a baseline is versioned, and neither it nor a report replaces a user's source")
{
    const Tree tree;
    AuditReport report = tree.mixed();
    writeFile(tree / "new.json", R"({"format": "assay-audit-baseline", "version": 2})");
    CHECK(test::failureOf([&] { Baseline(tree / "new.json", "/"); }) == Mentioning("new.json"));
    CHECK(test::failureOf([&] { writeBaseline(report, tree / "low.c"); }) ==
          Mentioning("not a baseline"));
    CHECK(test::failureOf([&] {
              writeAuditFiles(report, {.outputs = {{AuditFormat::Text, tree / "low.c"}}});
          }) == Mentioning("low.c"));
    CHECK(readText(tree / "low.c") == "make();\n");
}

TEST_CASE("the text reads as a compiler's, and the JSON keeps apart what does not count")
{
    const Tree tree;
    const std::string text = auditAsPage(tree.mixed(), false).text();
    CHECK(text == Mentioning("fuzz/a.c:2: error: doc[0] leaks [S1.LEAK]\n"));
    CHECK(text == Mentioning("fuzz/a.c:1: note: from here\n"));
    CHECK(text == Mentioning("fuzz/a.c:2: note: fix: Free it\n"));
    CHECK(text == Mentioning("low.c:1: note: unverified: doc[0] leaks"));
    CHECK(text == Mentioning("util.c: note: not graded: no entry"));
    CHECK_FALSE(contains(text, "a.c:3"));

    const Json report = auditAsJson(tree.mixed());
    CHECK(report["harnesses"][0]["violations"].size() == 1);
    CHECK(report["harnesses"][0]["suppressed"][0]["line"] == 3);
    CHECK(report["harnesses"][1]["violations"][0]["verified"] == false);
    CHECK(report["not_graded"][0]["status"] == "not_a_harness");
}

TEST_CASE("SARIF has each violation's path, and tells of what does not count")
{
    const Tree tree;
    const json run = json::parse(auditAsSarif(tree.mixed()))["runs"][0];
    const json& leak = run["results"][0];
    CHECK(leak["level"] == "error");
    CHECK(leak["message"]["text"] == "doc\\[0\\] leaks Fix: Free it");
    CHECK(leak["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "fuzz/a.c");
    CHECK(run["originalUriBaseIds"]["SRCROOT"]["uri"].get<std::string>() ==
          Mentioning("a%20tree%20%C3%A9/"));
    const json& steps = leak["codeFlows"][0]["threadFlows"][0]["locations"];
    REQUIRE(steps.size() == 2);
    CHECK(steps[0]["location"]["physicalLocation"]["region"]["startLine"] == 1);
    CHECK(run["results"][1]["suppressions"][0]["justification"] == "ours");
    CHECK(run["results"][2]["level"] == "none");
    CHECK(run["invocations"][0]["toolExecutionNotifications"].size() == 2);
}

TEST_CASE("the SARIF of an audit and of findings fits the schema of OASIS")
{
    const char* file = std::getenv("ASSAY_SARIF_SCHEMA"); // NOLINT(concurrency-mt-unsafe)
    if (file == nullptr) {
        std::cout << "Skipped: set ASSAY_SARIF_SCHEMA to a copy of sarif-schema-2.1.0.json.\n";
        return;
    }
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    const json text = json::parse(readText(file));
    valijson::Schema schema;
    valijson::SchemaParser(valijson::SchemaParser::kDraft4).populateSchema(Adapter(text), schema);
    const auto fits = [&](const json& log) {
        return valijson::Validator().validate(schema, Adapter(log), nullptr);
    };

    const Tree tree;
    AuditReport report = tree.mixed();
    CHECK(fits(json::parse(auditAsSarif(report))));
    CHECK(fits(json::parse(auditAsSarif({}))));
    writeAuditFiles(report, {.newBaseline = tree / "baseline.json"});
    json log = json::parse(auditAsSarif(report));
    CHECK(fits(log));
    log["runs"][0]["results"][0]["level"] = "grave";
    CHECK_FALSE(fits(log));

    Finding finding{.id = 1};
    finding.crash.kind = "heap-use-after-free";
    finding.crash.stack = {{{"parse", SourceLocation{"/src/a b.c", 3}}, Owner::Library},
                           {{"unnamed"}, Owner::Harness}};
    finding.crash.freedBy = finding.crash.stack;
    finding.inputs.emplace_back();
    std::vector<ReportedFinding> findings{{finding, Message()}, {finding, Message()}};
    findings[1].finding.judgement.emplace();
    CHECK(fits(json::parse(findingsAsSarif(findings))));
}
