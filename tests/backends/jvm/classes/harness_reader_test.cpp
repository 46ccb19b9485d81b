#include "app/wiring/wiring.h"
#include "backends/jvm/pinned_jars.h"
#include "engine/audit/report/audit_report.h"
#include "engine/audit/report/formats.h"
#include "model/format/plan_file.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"
#include "tests/support/shelf_library.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace assay::test {
namespace {

// Each body starts on line 5 of its file.
const std::map<std::string, std::string> jazzerBodies{
    {"Sound", R"(try (Shelf.Scanner in = Shelf.open(new ByteArrayInputStream(data))) {
        while (in.next() != null) {
            if (data.length > 9) return;
        }
    } catch (IOException refused) {})"},
    {"SoundInFinally", R"(Shelf.Scanner in = null;
    try { in = Shelf.open(new ByteArrayInputStream(data)); read(in); }
    catch (IOException refused) { return; }
    finally { if (in != null) in.close(); }
    } static void read(Shelf.Source from) throws IOException { from.next();)"},
    {"Filters", R"(try { Shelf.parse(data); }
    catch (Exception e) { if (e instanceof NullPointerException) throw e; })"},
    {"ByLambda", R"(List.of(new String(data)).forEach(Shelf::tryParse);)"},
    {"ByFile", R"(java.nio.file.Files.write(java.nio.file.Path.of("shelf.txt"), data);
    try { Shelf.load("shelf.txt"); } catch (IOException refused) {})"},
    {"NullWhereTested", R"(use(null); Shelf.tryParse(new String(data));
    } static void use(String unit) { if (unit != null) Shelf.EMPTY.measure(unit);)"},
    {"Swallows", R"(try { Shelf.parse(data); }
    catch (Throwable everything) {})"},
    {"SwallowsDefect", R"(try { Shelf.tryParse(new String(data)); }
    catch (IllegalArgumentException | ArrayIndexOutOfBoundsException e) {})"},
    {"PassesNull", R"(Shelf.tryParse(new String(data));
    new Shelf().measure(null);)"},
    {"NeverCloses", R"(Shelf.Scanner in = Shelf.open(new ByteArrayInputStream(data));
    try { in.next(); } catch (IOException refused) {})"},
    {"UsesClosed", R"(Shelf.Scanner in = Shelf.open(new ByteArrayInputStream(data));
    in.close();
    try { in.next(); } catch (IOException refused) {})"},
    {"IgnoresInput", R"(String text = new String(data);
    Shelf.tryParse("books" + data.length);)"},
    {"LetsRefusalOut", R"(Shelf.parse(data);)"},
    {"Excused", R"(try { Shelf.parse(data); }
    catch (Exception e) {} // assay-ignore(S6): only hangs matter here)"},
    {"Reflects", R"(try { Shelf.parse(data); } catch (Throwable everything) {}
    Shelf.class.getMethod("dust").invoke(null);)"},
};

constexpr std::string_view junitHarness = R"java(package fuzz;
import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import org.example.shelf.Shelf;
class ShelfTest {
    @com.code_intelligence.jazzer.junit.FuzzTest void parses(String text) { Shelf.tryParse(text); }
    @com.code_intelligence.jazzer.junit.FuzzTest void drains(FuzzedDataProvider data) {
        Shelf.tryParse(data.consumeRemainingAsString());
        Shelf.tryParse(data.consumeString(9));
    }
}
)java";

TargetRequest shelfRequest()
{
    return {.classPath = {ShelfLibrary::get().jar(), ShelfLibrary::get().dependency()}};
}

AuditReport auditOf(const std::vector<Path>& paths, const TargetRequest& target = shelfRequest())
{
    return reportAudit({.audit = {paths, target}}, wireBackends(), {});
}

const Path& builtHarnesses()
{
    static const ScratchFolder folder;
    static const Path jar = [] {
        std::map<std::string, std::string> sources{
            {"fuzz/ShelfTest.java", std::string(junitHarness)},
            // The annotation's own jar would bring JUnit with it.
            {"com/code_intelligence/jazzer/junit/FuzzTest.java",
             "package com.code_intelligence.jazzer.junit; import java.lang.annotation.*;"
             "@Retention(RetentionPolicy.RUNTIME) public @interface FuzzTest {}"}};
        for (const auto& [name, body] : jazzerBodies)
            sources["fuzz/" + name + ".java"] = fmt::format(
                "package fuzz;\nimport java.io.*; import java.util.*; import org.example.shelf.*;\n"
                "public class {} {{\n"
                "public static void fuzzerTestOneInput(byte[] data) throws Exception {{\n{}\n}} "
                "}}\n",
                name, body);
        return buildJar(folder.path(), "fuzz", sources,
                        {ShelfLibrary::get().jar(), ShelfLibrary::get().dependency(),
                         requireJars({Jar::JazzerApi}, {}).front().file});
    }();
    return folder.path();
}

const AuditReport& auditOfClasses()
{
    static const AuditReport report = auditOf({builtHarnesses() / "classes"});
    return report;
}

const ScoredHarness& harnessNamed(const std::string& name,
                                  const AuditReport& report = auditOfClasses())
{
    const auto found = std::ranges::find(report.files, name, [](const ScoredHarness& each) {
        return each.audit.file.stem().string();
    });
    REQUIRE_MESSAGE(found != report.files.end(), name);
    return *found;
}

// `block S2.NULL_ARG:6`, for each.
std::string verdictOn(const std::string& name, const AuditReport& report = auditOfClasses())
{
    std::string said;
    for (const LocatedViolation& each : harnessNamed(name, report).audit.violations)
        said +=
            fmt::format("{}{} {}:{}", said.empty() ? "" : ", ", wordFor(each.violation.severity),
                        each.violation.code, each.location.line);
    return said;
}

TEST_SUITE("Jazzer audit" * doctest::skip(!hasJava()))
{

    TEST_CASE("sound compiled harnesses are understood, and nothing is held against them")
    {
        for (const char* name :
             {"Sound", "SoundInFinally", "Filters", "ByLambda", "ByFile", "NullWhereTested"}) {
            CAPTURE(name);
            CHECK(harnessNamed(name).audit.isTrusted());
            CHECK(verdictOn(name) == "");
        }
        CHECK_FALSE(isThere(ShelfLibrary::get().witness()));
    }

    TEST_CASE("each defect of a compiled harness is found, on its line")
    {
        CHECK(verdictOn("Swallows") == "block S6.SWALLOWS_EVERYTHING:6");
        CHECK(verdictOn("SwallowsDefect") == "warn S6.SWALLOWS_DEFECT:6");
        CHECK(verdictOn("PassesNull") == "block S2.NULL_ARG:6");
        CHECK(verdictOn("NeverCloses") == "warn S1.LEAK:5");
        CHECK(verdictOn("UsesClosed") == "block S1.USE_AFTER_DESTROY:7");
        CHECK(verdictOn("IgnoresInput") == "block S5.INPUT_NOT_CONSUMED:5");
        CHECK(verdictOn("LetsRefusalOut") == "block S6.UNCAUGHT_EXCEPTION:5");
        CHECK(verdictOn("ShelfTest") == "warn S5.INPUT_DRAINED:8");
    }

    TEST_CASE("a lift is a tree with the source's names and lines, which can be stored")
    {
        const Plan& plan = harnessNamed("Sound").audit.plan;
        const auto& attempt = std::get<Attempt>(plan.body.at(0).action);
        CHECK(attempt.catches == std::vector<std::string>{"java.io.IOException"});
        CHECK(std::get<Call>(attempt.body.at(1).action).binds == "in");
        CHECK(std::holds_alternative<Loop>(attempt.body.at(2).action));
        const auto closes = [](const Step* step) { return step->call()->destroys == "in"; };
        CHECK(std::ranges::count_if(plan.calls(), closes) ==
              2); // at the return, and after the loop
        CHECK(plan.step("next")->location ==
              SourceLocation{builtHarnesses() / "src/fuzz/Sound.java", 6});
        CHECK(parsePlan(planToJson(plan), "stored") == plan);
    }

    TEST_CASE("reflection makes a lift low, and then nothing blocks")
    {
        const HarnessAudit& audit = harnessNamed("Reflects").audit;
        CHECK(audit.fidelity == Fidelity::Low);
        CHECK(audit.notUnderstood.at(0).location.line == 6);
        CHECK(verdictOn("Reflects") == "warn S6.SWALLOWS_EVERYTHING:5");
    }

    TEST_CASE(
        "a comment in the source of a class excuses a violation, and SARIF points at the source")
    {
        CHECK(harnessNamed("Excused").count(Score::Suppressed) == 1);
        CHECK(auditAsSarif(auditOfClasses()) == Mentioning("src/fuzz/Swallows.java"));
    }

    TEST_CASE("the harnesses in a jar are graded with no library, by what their own code shows")
    {
        const AuditReport report = auditOf({builtHarnesses() / "fuzz.jar"}, {});
        CHECK(report.files.size() == jazzerBodies.size() + 1);
        CHECK(verdictOn("Swallows", report) == "block S6.SWALLOWS_EVERYTHING:6");
        CHECK(verdictOn("IgnoresInput", report) == "block S5.INPUT_NOT_CONSUMED:5");
        CHECK(verdictOn("Sound", report) == "");
        CHECK(verdictOn("PassesNull", report) == "");
        CHECK(inWords(harnessNamed("PassesNull", report).audit.guesses.at(0).what) ==
              Mentioning("is not on the class path"));
    }

    TEST_CASE("a source is compiled first, and a bad file costs only its own result")
    {
        const ScratchFolder folder;
        const std::string swallows = readBytes(builtHarnesses() / "src/fuzz/Swallows.java");
        writeFile(folder / "é/Swallows.java", "\xEF\xBB\xBF" + swallows);
        writeFile(folder / "Broken.java", "class Broken { void fuzzerTestOneInput(Gone data) {} }");
        writeFile(folder / "Cut.class",
                  readBytes(builtHarnesses() / "classes/fuzz/Sound.class").substr(0, 200));
        const AuditReport report =
            auditOf({folder.path(), folder / "Cut.class", ShelfLibrary::get().jar()});
        CHECK(verdictOn("Swallows", report) == "block S6.SWALLOWS_EVERYTHING:6");
        CHECK(inWords(harnessNamed("Broken", report).audit.reason) ==
              Mentioning("line 1: cannot find symbol"));
        CHECK(inWords(harnessNamed("Cut", report).audit.reason) == Mentioning("is corrupt"));
        CHECK(harnessNamed("shelf", report).audit.status == AuditStatus::NotAHarness);
    }
}

} // namespace
} // namespace assay::test
