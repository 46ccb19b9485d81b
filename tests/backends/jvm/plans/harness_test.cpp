#include "app/wiring/wiring.h"
#include "backends/jvm/pinned_jars.h"
#include "backends/process/process.h"
#include "engine/edit/add_call.h"
#include "engine/edit/connect.h"
#include "engine/edit/signature.h"
#include "engine/explain/explain.h"
#include "engine/export/packager.h"
#include "tests/support/failure.h"
#include "tests/support/java_probe.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

std::string javaOf(const Plan& plan, std::string_view backend = {})
{
    return emitPlan(plan, wireBackends(), backend).harness.text;
}

std::string javaRefusalOf(const Plan& plan)
{
    try {
        return javaOf(plan);
    } catch (const EmitRefused& refused) {
        return refused.message().id + " " + refused.place().id;
    }
}

Plan planThatSprings()
{
    JavaSketch sketch;
    sketch.plan = JavaProbe::parsingPlan();
    Sequence& steps = std::get<Attempt>(sketch.plan.body.front().action).body;
    steps.insert(steps.end() - 1,
                 sketch.call("trap", probeFunction("int", "Traps.spring", {{"byte[]", "input"}}),
                             {value::Input{"input"}}));
    return JavaProbe::get().aimed(sketch.plan);
}

void checkShell(const Path& script)
{
    if (const auto shellcheck = findProgram({"shellcheck"}))
        CHECK(runProcess({.arguments = {*shellcheck, script}}, {}).output == "");
}

TEST_CASE("a Java harness reads as a person would write it, with no helper that it does not use")
{
    CHECK(javaOf(JavaProbe::parsingPlan()) == Mentioning(R"(
import org.example.probe.Doc;
import org.example.probe.Doc.Refusal;

public final class Harness {
    public static void fuzzerTestOneInput(byte[] data) throws Throwable {
        if (data.length > 65536) {
            return;
        }
        try (Doc conf = new Doc(data)) {
            String text = conf.print();
        } catch (Refusal expected) {
            // The library refuses this input.
        }
    }
}
)"));
}

TEST_CASE("the JUnit backend writes a fuzz test that Maven finds, and what Maven needs for it")
{
    const Emitted emitted = emitPlan(JavaProbe::parsingPlan(), wireBackends(), "java-junit");
    CHECK(emitted.harness.name == "ProbeFuzzTest.java");
    CHECK(emitted.harness.text == Mentioning("@FuzzTest\n    void fuzz(byte[] data)"));
    REQUIRE(emitted.extras.size() == 1);
    CHECK(emitted.extras.front().text == Mentioning("<artifactId>jazzer-junit</artifactId>"));
}

TEST_CASE("what Java cannot express, or what would be code in a name's place, is refused")
{
    JavaSketch sketch;
    std::string expected = "javaEmitNotConstant show1";
    SUBCASE("constant")
    {
        sketch.plan.body = {sketch.show("int", value::Constant{"a.B.C); evil(("})};
    }
    SUBCASE("escape in a constant")
    {
        sketch.plan.body = {sketch.show("int", value::Constant{"a.B.\\u0022"})};
    }
    SUBCASE("caught type")
    {
        sketch.plan.body = {attemptStep("attempt", {}, {"a.B e) {} //"})};
        expected = "javaEmitNotType attempt";
    }
    SUBCASE("address")
    {
        sketch.plan.body = {sketch.show("int", value::Out{})};
        expected = "javaEmitNoSuchValue show1";
    }
    SUBCASE("text for a number")
    {
        sketch.plan.body = {sketch.show("int", value::Text{"1"})};
        expected = "emitTypeMismatch show1";
    }
    CHECK(javaRefusalOf(sketch.plan) == expected);
}

TEST_CASE("a call that is added to a Java plan takes its input and objects, before they are closed")
{
    const Function feed = probeFunction("java.util.List", "Doc.feed",
                                        {{"Doc", "self"},
                                         {"java.io.Reader", "from"},
                                         {"java.io.Writer", "to"},
                                         {"boolean", "strict"}});
    const Edited edited = addCall(JavaProbe::parsingPlan(), feed, {}, {}, nullptr);
    CHECK(javaOf(edited.plan) ==
          Mentioning("List list = conf.feed(reader(data), to, isOdd(strict));\n        } catch"));
    CHECK(connectable(edited.plan, "feed", "from") ==
          std::vector<Place>{{PlaceKind::Slice, "input"}});
    CHECK(connectable(edited.plan, "feed", "to") == std::vector<Place>{{PlaceKind::Scratch, "to"}});
    CHECK(prototypeOf(feed) == "java.util.List org.example.probe.Doc.feed(java.io.Reader from, "
                               "java.io.Writer to, boolean strict)");
}

TEST_CASE("a Java harness's script builds, from anywhere, a fuzzer and a replay program" *
          doctest::skip(!hasJava()))
{
    Plan plan = planThatSprings();
    plan.name = "it's $HOME";
    const ScratchFolder scratch;
    const Path folder = scratch / "au lait";
    const Path script = writeEmitted(emitPlan(plan, wireBackends()), folder).back();
    const std::vector<FoundJar> jars = requireJars({Jar::Jazzer, Jar::JazzerApi}, {});
    const RunResult built =
        runProcess({.arguments = {script},
                    .environment = {{"JAZZER_JAR", jars[0].file}, {"JAZZER_API", jars[1].file}},
                    .workFolder = "/"},
                   {});
    REQUIRE_MESSAGE(built.succeeded(), built.errors);
    checkShell(script);

    writeFile(scratch / "refused", "!");
    const std::string replay = folder / "it's $HOME_replay";
    CHECK(runProcess({.arguments = {replay, scratch / "refused"}}, {}).succeeded());
    CHECK(runProcess({.arguments = {replay, scratch / "absent"}}, {}).code == 2);
    const RunResult crash = runProcess({.arguments = {replay}, .standardInput = "deep"}, {});
    CHECK(crash.errors == Mentioning("== Java Exception: java.lang.StackOverflowError"));
    const RunResult fuzzed = runProcess(
        {.arguments = {folder / "it's $HOME_fuzz", "-runs=10"}, .workFolder = scratch.path()}, {});
    CHECK(fuzzed.errors ==
          Mentioning("== Java Exception: java.lang.ArrayIndexOutOfBoundsException"));
}

TEST_CASE("a Java project for OSS-Fuzz builds each target under its own name, with the library" *
          doctest::skip(!hasJava()))
{
    const Backends backends = wireBackends();
    const Plan plan = planThatSprings();
    const HarnessKit kit{"parse-doc", plan, emitPlan(plan, backends), "\"deep\"\n"};
    const ScratchFolder folder;
    for (const ExportedFile& file :
         emitterFor(plan, backends).packager()->ossFuzzFolder({&kit, 1}, {}, "probe"))
        writeFile(folder / "src" / file.name, file.bytes);
    const Path out = folder / "out";
    const RunResult built = runProcess(
        {.arguments = {"bash", folder / "src/build.sh"},
         .environment = {{"OUT", out}, {"JAZZER_API_PATH", out}, {"JVM_LD_LIBRARY_PATH", ""}}},
        {});
    REQUIRE_MESSAGE(built.succeeded(), built.errors);
    checkShell(folder / "src/build.sh");
    for (const char* file : {"ParseDocFuzzer.class", "ParseDocFuzzer.dict", "lib/1.jar"})
        CHECK_MESSAGE(exists(out / file), file);
    CHECK(readBytes(out / "ParseDocFuzzer") ==
          Mentioning("--cp=\"$this_dir:$this_dir/lib/1.jar\""));
}

TEST_CASE("an explanation on the JVM names the call that threw, though a close() came after it" *
          doctest::skip(!hasJava()))
{
    const ScratchFolder project;
    const Explanation explained =
        explain(planThatSprings(), "deep", {.project = project.path()}, wireBackends(), {});
    REQUIRE(explained.calls.size() == 4);
    CHECK(explained.calls[0].arguments == std::vector<TracedArgument>{{"input", "\"deep\""}});
    CHECK(explained.calls[1].result == "\"doc[]\"");
    CHECK(explained.calls[2].outcome == CallOutcome::Faulted);
    CHECK(explained.calls[3].outcome == CallOutcome::Returned);
    const Fault fault = explained.fault.value_or(Fault());
    CHECK(fault.kind == "java.lang.StackOverflowError");
    CHECK(fault.step == "trap");
}

} // namespace
} // namespace assay::test
