#include "engine/run/memory_checker.h"
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

TEST_CASE_FIXTURE(Subject,
                  "all five detectors report their canaries, and nothing in a sound library")
{
    write("char *copy = malloc(size + 1);\nmemcpy(copy, data, size);\n"
          "if (KEY('p')) sink = copy[0] << mode;\nfree(copy);");
    plan.target.sourceFlags[plan.target.sources[0]] = {"-fno-sanitize=thread,address"};
    request.profiles = {Detector::Address, Detector::Memory, Detector::Valgrind};
    request.campaignSeconds = 0.4;
    const Certificate certificate = certified();

    for (const Detector detector : nativeDetectors()) {
        INFO(inWords(checkOf(certificate, detector).account));
        CHECK(checkOf(certificate, detector).outcome == Outcome::Pass);
    }
    for (const Detector detector : {Detector::Address, Detector::Undefined, Detector::Memory})
        CHECK(checkOf(certificate, detector).libraryInstrumented == true);
    CHECK(says(checkOf(certificate, Detector::Address).account, "-fno-sanitize=thread,address"));
    CHECK_FALSE(entry(certificate, "profile_inputs.address"));
    CHECK(entry(certificate, "profile_inputs.valgrind"));
    CHECK(certificate.faults.empty());
}

TEST_CASE_FIXTURE(Subject, "flags and sources that escape a sanitizer are noticed")
{
    write("sink = mode;");
    writeFile(folder / "ignored", "fun:take\n");
    writeFile(folder / "fast.s", ".text\n");
    plan.target.sources.push_back(folder / "fast.s");
    plan.target.cflags = {"-fsanitize-ignorelist=" + (folder / "ignored").string()};
    const Certificate certificate = certified();

    CHECK(checkOf(certificate, Detector::Address).libraryInstrumented == false);
    const std::vector<Exhibit> places = entry(certificate, "uninstrumented_code")->exhibits;
    REQUIRE(places.size() == 2);
    CHECK(places[0].location->file == folder / "fast.s");
    CHECK(says(places[1].what, "-fsanitize-ignorelist="));
    CHECK(entry(certificate, "uninitialised_reads")->remedy->profiles ==
          std::vector{Detector::Valgrind});
}

TEST_CASE_FIXTURE(Subject, "a build whose sanitizer misses its canary is not certified")
{
    write("char *volatile copy = malloc(size + 1);\nmemcpy(copy, data, size);\nfree(copy);");
    plan.target.cflags = {"-mllvm", "-asan-instrument-reads=0"};
    request.positiveControl = true;
    const Certificate certificate = certified();

    const DetectorCheck address = checkOf(certificate, Detector::Address);
    CHECK(address.outcome == Outcome::Fail);
    CHECK(resultOf(certificate.gates, Gate::D2)->verdict == Verdict(NotRun{address.account}));
}

TEST_CASE_FIXTURE(Subject, "a missing valgrind did not run, names its package, and closes no gap")
{
    write("sink = mode;");
    backends.memoryChecker = nullptr;
    backends.siteReader = nullptr;
    request.profiles = {Detector::Valgrind};
    const Certificate certificate = certified();

    CHECK(checkOf(certificate, Detector::Valgrind).outcome == Outcome::NotRun);
    CHECK(says(checkOf(certificate, Detector::Valgrind).account, "package valgrind"));
    CHECK(entry(certificate, "uninitialised_reads"));
    CHECK(entry(certificate, "sources_unread"));
    CHECK_FALSE(checkOf(certificate, Detector::Address).libraryInstrumented.has_value());
    CHECK(entry(measured(), "detectors_unproven"));
}

TEST_CASE_FIXTURE(Subject, "a report that the C++ library may have caused is no fault, and no pass")
{
    write("Node head, added;\nhead.next = head.prev = &head;\nhook(&added, &head);\n"
          "if (added.next == &head) sink = 1;",
          "struct Node { Node *next, *prev; };\n"
          "void hook(Node *, Node *) __asm__(\"_ZNSt8__detail15_List_node_base7_M_hookEPS0_\");",
          "lib.cc");
    plan.target.language = Language::Cxx;
    request.profiles = {Detector::Memory};
    const Certificate certificate = certified();

    CHECK(certificate.faults.empty());
    CHECK(checkOf(certificate, Detector::Memory).outcome == Outcome::NotRun);
    const BlindSpot& spot = *entry(certificate, "uninitialised_reads");
    CHECK(says(spot.text, "cannot follow the C++ standard library"));
    CHECK(spot.remedy->profiles == std::vector{Detector::Valgrind});
}

TEST_CASE_FIXTURE(Subject, "valgrind names the input that leaks, reads unwritten memory or hangs")
{
    const MemoryChecker& checker = *backends.memoryChecker;
    const Program program = backends.toolchain->buildProgram(
        backends.toolchain->buildLibrary({}, checker.flavour(), folder.path(), 1, {}),
        {"harness.c", "#include <stdlib.h>\n#include <unistd.h>\nchar *volatile held;\n"
                      "int LLVMFuzzerTestOneInput(const char *data, size_t size) {\n"
                      "if (*data == 'l') { held = malloc(8); held = malloc(8); }\n"
                      "if (*data == 'u') { held = malloc(8); if (*held) getppid(); }\n"
                      "if (*data == 'h') pause();\nreturn 0; }\n"},
        checker.driver(), folder / "built", {});
    const auto replay = [&](const std::vector<std::string>& inputs, Seconds each = Seconds(10)) {
        return checker.replay({*backends.device, program.file, {}, folder.path()}, inputs, each,
                              {});
    };

    const ReplayRun leaking = replay({"a", "l", "b"});
    CHECK(leaking.times.size() == 1);
    CHECK(leaking.reports.at(0).harm == Harm::Leak);
    CHECK(leaking.reports.at(0).input == "l");
    const ReplayRun reading = replay({"a", "u", "b"});
    CHECK(reading.reports.at(0).kind == "uninitialised-value");
    CHECK(reading.reports.at(0).input == "u");
    const ReplayRun hanging = replay({"h"}, Seconds(0.05));
    CHECK(hanging.timedOut);
    CHECK(hanging.reports.empty());
}

TEST_CASE_FIXTURE(Subject, "a singleton is an edge that one generated input took, and no seed")
{
    // Call 2 is the seed's. Calls 100 and 101 are one input, which runs again as it kept memory.
    write("static int calls;\n++calls;\nif (once[0] == calls) sink = 1;\n"
          "if (once[1] == calls) sink = 2;\n"
          "if (once[2] == calls / 2) held = malloc(1), kept[calls % 2] = held;\n"
          "if (once[3] == calls / 10) sink = 4;",
          "static volatile int once[] = {2, 50, 50, 15};\nstatic void *volatile held, *volatile "
          "kept[2];");
    const Program program = backends.toolchain->buildProgram(
        backends.toolchain->buildLibrary(plan.target, Flavour{{"address"}}, folder / "cache", 1,
                                         {}),
        emitPlan(plan, backends).harness, backends.fuzzer->driver(), folder / "built", {});
    const FuzzRun run = backends.fuzzer->fuzz(
        {*backends.device, program.file, {}, folder.path()},
        {.time = Seconds(60), .seed = 1, .corpus = {"seed"}, .mostExecutions = 300}, {});

    CHECK(run.rarity == Rarity{298, 2});
}

} // namespace
} // namespace assay::test
