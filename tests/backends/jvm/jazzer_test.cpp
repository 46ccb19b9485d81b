#include "app/wiring/wiring.h"
#include "engine/coverage/coverage_meter.h"
#include "engine/coverage/tally.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/replayer.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>

#include <set>

namespace assay::test {
namespace {

// It reads with a FuzzedDataProvider, and has state, a set-up and several ways to end.
constexpr std::string_view moodyHarness = R"java(package moods;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;

public class Moody {
    static int runs = -1;
    static byte[] kept;

    public static void fuzzerInitialize() { runs = 0; }

    public static void fuzzerTestOneInput(FuzzedDataProvider data) throws Exception {
        String mood = new String(data.consumeRemainingAsBytes());
        System.out.println("assay-answer f");
        ++runs;
        switch (mood) {
            case "count" -> throw new IllegalStateException("run " + runs);
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            case "exit" -> System.exit(3);
            case "greedy" -> kept = new byte[50 << 20];
            case "meddle" -> System.setProperty("moody", "yes");
            case "look" -> { assert System.getProperty("moody") == null; }
            default -> org.example.notes.Notes.read(mood.getBytes());
        }
    }
}
)java";

constexpr Seconds ample{60};

// One for all the tests, so that they share an idle JVM.
struct NotesRig {
    static const NotesRig& get()
    {
        static const NotesRig rig;
        return rig;
    }

    BuiltLibrary build(const Target& target) const
    {
        return backends.toolchain->buildLibrary(target, {}, folder / "cache", 1, {});
    }
    Program link(const SourceFile& harness, const BuiltLibrary& with) const
    {
        return backends.toolchain->buildProgram(with, harness, {}, folder / "it's é" / harness.name,
                                                {});
    }
    Runnable runnable(const Program& program, const Knobs& knobs = {}) const
    {
        return {*backends.device, program.file, knobs, folder.path()};
    }
    ReplayRun replay(const Program& program, const std::vector<std::string>& inputs) const
    {
        return backends.fuzzer->replay(runnable(program), inputs, ample, {});
    }

    ScratchFolder folder;
    Backends backends = backendsFor(wireBackends(), PlantedJar::get().target());
    BuiltLibrary library = build(PlantedJar::get().target());
    Program notes = link({"NotesFuzzer.java", readBytes(PlantedJar::get().harnessFile())}, library);
    Program moody = link({"Moody.java", std::string(moodyHarness)}, library);
};

TEST_SUITE("Jazzer" * doctest::skip(!hasJava()))
{
    TEST_CASE("a library is known by its content, and what is wrong with one is named")
    {
        const NotesRig& rig = NotesRig::get();
        CHECK(rig.library.compiler == Mentioning("Jazzer 0.30.0"));
        CHECK(rig.library.inputs.at(0).path == PlantedJar::get().jar());

        const auto whyNot = [&](const Path& file, const std::string& bytes, const Path& entry) {
            writeFile(rig.folder / file, bytes);
            return failureOf([&] { rig.build({.name = "odd", .sources = {rig.folder / entry}}); });
        };
        CHECK(whyNot("cut.jar", readBytes(PlantedJar::get().jar()).substr(0, 500), "cut.jar") ==
              Mentioning("cut.jar is not a jar, or is damaged"));
        CHECK(whyNot("new/A.class", std::string("\xCA\xFE\xBA\xBE\0\0\0\x90", 8), "new") ==
              Mentioning("has classes for Java 100"));
        CHECK(whyNot("B.java", "import gone.away.C; class B {}", "B.java") ==
              Mentioning("The package gone.away is imported, and is not on the class path"));

        const Error error = errorOf([&] { rig.link({"Bad.java", "class Bad {"}, rig.library); });
        CHECK(error.kind() == ErrorKind::BadInput);
        CHECK(error.transcript().output == Mentioning("Bad.java:1: error"));
        CHECK(failureOf([&] { rig.link({"no.Such"}, rig.library); }) ==
              Mentioning("no.Such is not on the class path"));
    }

    TEST_CASE("a harness that cannot be loaded is an error, and no finding")
    {
        const NotesRig& rig = NotesRig::get();
        const auto whyNot = [&](const Program& program) {
            return failureOf([&] {
                rig.backends.replayer->open({.runnable = rig.runnable(program), .isBare = true})
                    ->run("", {}, {});
            });
        };
        CHECK(whyNot(rig.link({"org.example.notes.Notes"}, rig.library)) ==
              Mentioning("has no public static fuzzerTestOneInput"));

        const Path classes = rig.folder / "lacking/org/example/notes";
        writeFile(classes / "Notes.class",
                  readBytes(PlantedJar::get().classFolder() / "org/example/notes/Notes.class"));
        const BuiltLibrary lacking =
            rig.build({.sources = {rig.folder / "lacking"}, .linkLibs = {rig.notes.harnessObject}});
        CHECK(whyNot(rig.link({"org.example.notes.Notes"}, lacking)) ==
              Mentioning("org.example.notes.NoteFormatException is needed"));

        // This one loads, and every input then fails. That is not a coverage of zero.
        const std::array inputs{PlantedJar::get().harnessFile()};
        CHECK(failureOf([&] {
                  rig.backends.coverageMeter->replay(*rig.backends.device,
                                                     rig.link({"NotesFuzzer"}, lacking), inputs,
                                                     rig.folder / "nothing", ample, {});
              }) == Mentioning("org.example.notes.NoteFormatException is needed"));
    }

    TEST_CASE("one run finds all three planted defects past a refusal, and each replays elsewhere")
    {
        const NotesRig& rig = NotesRig::get();
        const FuzzRun run =
            rig.backends.fuzzer->fuzz(rig.runnable(rig.notes),
                                      {.time = ample,
                                       .seed = 1,
                                       .corpus = {"plain", "#tHello", "#c0", "#l9", "#fa"},
                                       .mostExecutions = 40'000},
                                      {});
        CHECK(run.executions == 40'000);
        CHECK(run.coverageGrew == true);
        CHECK(run.rarity);
        std::set<std::string> kinds;
        for (const Report& report : run.reports) {
            if (kinds.insert(report.kind).second)
                CHECK(rig.replay(rig.notes, {report.input.value()}).reports.at(0).kind ==
                      report.kind);
        }
        CHECK(kinds == std::set<std::string>{"file-path-traversal",
                                             "java.lang.ArrayIndexOutOfBoundsException",
                                             "java.lang.StackOverflowError",
                                             "org.example.notes.NoteFormatException"});

        // Another process, which loads classes in another order, numbers edges alike.
        const std::vector<std::string> inputs{"#tHello", "#c0"};
        const TrackedRun tracked =
            rig.backends.fuzzer->track(rig.runnable(rig.moody), {inputs, {1, 0, 0}, ample}, {});
        REQUIRE(tracked.footprints.size() == 3);
        const std::set<CoveredEdge> fuzzed(run.edges.begin(), run.edges.end());
        CHECK(std::ranges::includes(fuzzed, tracked.footprints[0].edges));
        CHECK(tracked.footprints[0].edges != tracked.footprints[1].edges);
        CHECK(tracked.footprints[1].edges == tracked.footprints[2].edges);
    }

    TEST_CASE("a run that ends on an input that hangs keeps it")
    {
        const NotesRig& rig = NotesRig::get();
        const FuzzRun run = rig.backends.fuzzer->fuzz(rig.runnable(rig.moody),
                                                      {.time = Seconds(2), .corpus = {"hang"}}, {});
        CHECK(run.stalled);
        CHECK(run.reports.back().kind == "timeout");
        CHECK(run.reports.back().input == "hang");
    }

    TEST_CASE("a replay stops at its first fault, and sees nothing that an earlier one left")
    {
        const NotesRig& rig = NotesRig::get();
        const ReplayRun first = rig.replay(rig.moody, {"#tHello", "count", "#tHello"});
        CHECK(first.times.size() == 1);
        CHECK(first.reports.at(0).detail == "run 2");
        CHECK(first.reports.at(0).input == "count");
        CHECK(rig.replay(rig.moody, {"count"}).reports.at(0).detail == "run 1");

        CHECK(rig.replay(rig.moody, {"meddle", "look"}).reports.size() == 1);
        CHECK(rig.replay(rig.moody, {"look"}).reports.empty());
    }

    TEST_CASE("a session goes on after a hang, an exit and a full heap")
    {
        const NotesRig& rig = NotesRig::get();
        const auto session =
            rig.backends.replayer->open({.runnable = rig.runnable(rig.moody, {.rssLimitMb = 256}),
                                         .arguments = {"-Xint"},
                                         .isBare = true});
        const Replayed hung = session->run("hang", {Seconds(1)}, {});
        CHECK(hung.ending == Ending::TimedOut);
        CHECK(hung.reports.at(0).kind == "timeout");
        CHECK(session->run("exit", {ample}, {}).reports.at(0).kind == "exit-3");
        CHECK(session->run("greedy", {ample}, {}).allocatedBytes > 50 << 20);
        CHECK(session->run("greedy", {ample}, {}).reports.at(0).kind ==
              "java.lang.OutOfMemoryError");
        CHECK(session->run("greedy", {ample}, {}).reports.empty());

        // With no detectors, this is only a file that is not there.
        CHECK(session->run(PlantedJar::traversal, {ample}, {}).reports.at(0).kind ==
              "org.example.notes.NoteFormatException");
    }

    TEST_CASE("JaCoCo counts what ran before a throw or an exit, and adds to what is there")
    {
        const NotesRig& rig = NotesRig::get();
        const CoverageMeter& meter = *rig.backends.coverageMeter;
        BuiltLibrary library = rig.library;
        const auto measure = [&](const std::vector<std::string>& inputs) {
            std::vector<Path> files;
            for (const std::string& input : inputs)
                writeFile(files.emplace_back(rig.folder / input), input);
            const std::array replays{meter.replay(*rig.backends.device, rig.moody, files,
                                                  rig.folder / "counts", ample, {})};
            return std::pair(tallyCoverage(meter.read(library, replays, {}), {}, {}),
                             replays[0].cutShort);
        };
        const auto callsOf = [](const Coverage& coverage, const std::string& method) {
            const auto found = std::ranges::find(
                coverage.functions, "org.example.notes.Notes." + method, &FunctionCoverage::name);
            return coverage.functions.at(found - coverage.functions.begin()).calls;
        };

        const auto [first, cutShort] = measure({"#tHello", "exit", "plain"});
        CHECK(cutShort == std::vector<std::size_t>{1});
        CHECK(callsOf(first, "read(byte[])") == 1);
        CHECK(callsOf(first, "colour(int)") == 0);
        CHECK_FALSE(isThere(first.files.at(0).path));

        library.target.includeDirs = {PlantedJar::get().sourceRoot()};
        const Coverage second = measure({"#c0"}).first;
        CHECK(callsOf(second, "colour(int)") == 1);
        const Share before = first.sumOf(&FunctionCoverage::branches);
        const Share after = second.sumOf(&FunctionCoverage::branches);
        CHECK(after.total == before.total);
        CHECK(after.covered == before.covered + 1); // one more arm of the switch
        CHECK(isThere(second.files.at(0).path));
        CHECK_FALSE(second.blockers.empty());
    }
}

} // namespace
} // namespace assay::test
