// The cannot-find list is true of the classes of defect that no live detector reports.
#include "tests/engine/detectors/subject.h"

namespace assay::test {
namespace {

const std::string unwritten =
    "{ char *volatile p = malloc(4); if (p[1] == 'x') sink = 1; free(p); }";

void checkRemedy(Subject& subject, const std::string& id, const std::string& kind)
{
    subject.seed("X");
    const Certificate limited = subject.certified();
    subject.close(limited, id);
    const Certificate lifted = subject.certified();
    checkTruth(id, limited, lifted, kind);
    REQUIRE(lifted.faults.size() == 1);
    CHECK(lifted.faults[0].topFrame == "take");
    CHECK_FALSE(lifted.faults[0].harnessAtFault);
    CHECK(readBytes(subject.request.options.project / lifted.faults[0].input) == "X");
}

TEST_CASE_FIXTURE(Subject, "an overflow is found once AddressSanitizer runs")
{
    write("if (KEY('X')) " + overflow);
    plan.knobs.sanitizers = {"undefined"};
    checkRemedy(*this, "memory_errors", "heap-buffer-overflow");
}

TEST_CASE_FIXTURE(Subject, "a leak is found once LeakSanitizer runs")
{
    write("for (int turn = 0; KEY('X') && turn < 8; ++turn) held = malloc(8);",
          "static void *volatile held;");
    plan.knobs.detectLeaks = false;
    checkRemedy(*this, "leaks", "memory-leak");
}

TEST_CASE_FIXTURE(Subject, "a read of unwritten memory is found once MemorySanitizer runs")
{
    write("if (KEY('X')) " + unwritten);
    checkRemedy(*this, "uninitialised_reads", "use-of-uninitialized-value");
}

TEST_CASE_FIXTURE(Subject, "a signed overflow is found once UndefinedBehaviorSanitizer runs")
{
    write("if (KEY('X')) { sink = 2147483647; sink = sink + 1; }");
    plan.knobs.sanitizers = {"address"};
    checkRemedy(*this, "undefined_behaviour", "signed-integer-overflow");
}

TEST_CASE_FIXTURE(Subject, "a misaligned read is found once the pointer checks are on")
{
    write("static int pair[2];\nchar *volatile odd = (char *)pair + 1;\n"
          "if (KEY('X')) sink = *(int *)odd;");
    seed("X");
    const Certificate limited = measured();
    close(limited, "pointer_checks");
    checkTruth("pointer_checks", limited, measured(), "misaligned-pointer-use");
}

TEST_CASE_FIXTURE(Subject, "a data race is found once ThreadSanitizer runs")
{
    // The relaxed flag orders the two writes without ordering them in the language's eyes.
    write("pthread_t other;\nif (!KEY('X')) return 0;\ndone = 0;\n"
          "pthread_create(&other, 0, work, 0);\n"
          "while (!__atomic_load_n(&done, __ATOMIC_RELAXED)) sched_yield();\n"
          "shared = 2;\npthread_join(other, 0);",
          "#include <pthread.h>\n#include <sched.h>\nlong done, shared;\n"
          "static void *work(void *unused) { shared = 1;\n"
          "__atomic_store_n(&done, 1, __ATOMIC_RELAXED); return unused; }");
    seed("X");
    const Certificate limited = measured();
    plan.knobs.sanitizers = {"thread"};
    const Certificate lifted = measured();
    CHECK(limited.faults.empty());
    REQUIRE(lifted.faults.size() == 1);
    CHECK(lifted.faults[0].report.find("data race") != std::string::npos);
    checkTruth("data_races", limited, lifted, lifted.faults[0].kind);
}

TEST_CASE_FIXTURE(Subject, "what a profile's few inputs miss is found by a campaign under it")
{
    write("if (size > 1 && data[1] < 0) " + unwritten);
    request.profiles = {Detector::Memory};
    const Certificate limited = certified();
    CHECK(checkOf(limited, Detector::Memory).inputsRun == 2);
    plan.knobs.sanitizers = {"memory"};
    request.campaignSeconds = 60; // it gives up sooner, on its crashes
    checkTruth("profile_inputs.memory", limited, certified(), "use-of-uninitialized-value");
}

} // namespace
} // namespace assay::test
