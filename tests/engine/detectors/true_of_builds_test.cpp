// The cannot-find list is true of the code that a build leaves out, unwatched or out of reach.
#include "engine/build/toolchain.h"
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

TEST_CASE_FIXTURE(Subject, "a defect in code that is compiled out is found once it is compiled")
{
    write("#if defined(EXTRA) && !defined(NEVER)\nif (KEY('X'))\n" + overflow + "\n#endif",
          "#ifdef NEVER\n#define NOTHING(x) do { x; } \\\n while (0)\ntypedef int unused;\n#endif");
    seed("X");
    const Certificate limited = certified();
    const std::vector<Exhibit> regions = entry(limited, "compiled_out")->exhibits;
    REQUIRE(regions.size() == 1);
    CHECK(inWords(regions[0].what) == "#if defined(EXTRA) && !defined(NEVER) (lines: 2)");
    CHECK(regions[0].function == "take");
    CHECK(regions[0].location == SourceLocation{folder / "lib.c", 12});
    plan.target.cflags = {"-DEXTRA"};
    checkTruth("compiled_out", limited, certified());
}

TEST_CASE_FIXTURE(Subject, "a defect in an exempt function is found once it is instrumented")
{
    write("if (KEY('X')) fast();",
          "#if __has_feature(address_sanitizer) && !defined(CHECKED)\n"
          "#define QUICK __attribute__((no_sanitize(\"thread\", \"address\")))\n"
          "#else\n#define QUICK\n#endif\nQUICK void fast(void);\nvoid fast(void) " +
              overflow);
    seed("X");
    const Certificate limited = certified();
    CHECK(checkOf(limited, Detector::Address).libraryInstrumented == false);
    CHECK(entry(limited, "uninstrumented_code")->exhibits.at(0).function == "fast");
    plan.target.cflags = {"-DCHECKED"};
    checkTruth("uninstrumented_code", limited, certified());
}

TEST_CASE_FIXTURE(Subject, "a library that switches its detectors off fails their canaries")
{
    write("if (KEY('X')) " + overflow,
          "#ifndef CHECKED\nint __lsan_is_turned_off(void) { return 1; }\n"
          "const char *__asan_default_options(void) { return \"poison_heap=0\"; }\n#endif");
    seed("X");
    const Certificate limited = certified();
    CHECK(checkOf(limited, Detector::Address).outcome == Outcome::Fail);
    CHECK(checkOf(limited, Detector::Leak).outcome == Outcome::Fail);
    CHECK(checkOf(limited, Detector::Undefined).outcome == Outcome::Pass);
    CHECK(says(entry(limited, "leaks")->text, "__lsan_is_turned_off"));
    CHECK(entry(limited, "detector_settings")->exhibits.size() == 2);

    plan.target.cflags = {"-DCHECKED"};
    const Certificate lifted = certified();
    checkTruth("detector_settings", limited, lifted);
    checkTruth("memory_errors", limited, lifted);
}

TEST_CASE_FIXTURE(Subject,
                  "a defect in a prebuilt library is found by valgrind, or from its sources")
{
    write("if (KEY('X')) " + overflow);
    seed("X");
    const Certificate fromSources = certified();
    const BuiltLibrary plain = backends.toolchain->buildLibrary(
        plan.target, {.countsEdges = false, .moreFlags = {"-g0"}}, folder / "prebuilt", 1, {});
    plan.target.sources.clear();
    plan.target.linkLibs = {*plain.archive};
    request.profiles = {Detector::Memory};
    const Certificate limited = certified();
    checkTruth("prebuilt_library", limited, fromSources);
    CHECK(checkOf(limited, Detector::Address).outcome == Outcome::Pass);
    CHECK(checkOf(limited, Detector::Address).libraryInstrumented == false);
    CHECK(checkOf(limited, Detector::Memory).outcome == Outcome::NotRun);

    close(limited, "prebuilt_library");
    const Certificate watched = certified();
    REQUIRE(reports(watched, "invalid-write"));
    CHECK(watched.faults[0].topFrame == "take");
    CHECK(watched.faults[0].step == "take");
    CHECK_FALSE(entry(watched, "prebuilt_library")->remedy);
    CHECK_FALSE(entry(watched, "uninitialised_reads"));
}

} // namespace
} // namespace assay::test
