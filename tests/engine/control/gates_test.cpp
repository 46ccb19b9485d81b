#include "backends/clang/clang_site_reader.h"
#include "engine/rank/standing.h"
#include "tests/engine/control/control_bench.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Codes = std::vector<std::string>;
using Said = std::multiset<std::string>;

constexpr const char* header = R"(
#define READER(name) int name(const char *data, size_t size)
READER(parse); READER(locked); READER(count); READER(roomy); READER(dispatch); READER(broken);
)";

// It starts with a byte order mark, and one line ends as on Windows.
constexpr const char* source = "\xef\xbb\xbf#include \"sample.h\"\r\n"
                               R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define HAS(at) ((at) < size)
static struct { void *(*allocate)(size_t); void (*deallocate)(void *); } hooks = {malloc, free};
static volatile int number;
READER(parse) {
    char *copy = hooks.allocate(size + 1);
    memcpy(copy, data, size);
    for (size_t at = 0; HAS(at); ++at)
        number = data[at];
    if (size == 5)
        snprintf(copy, size, "%d", 1);
    if (sizeof data[0] == 2)
        copy[1] = 0;
    hooks.deallocate(copy);
    return 0;
}
READER(locked) { return size == 12 && !memcmp(data, "open, sesame", 12) ? parse(data, size) : 0; }
READER(count) { return (int)size; }
READER(roomy) {
    char *room = malloc(64);
    if (size == 40)
        memset(room, 0, size);
    free(room);
    return 0;
}
static READER(first) { return data[0]; }
static READER(last) { return data[size - 1]; }
static READER((*const table[])) = {first, last};
READER(dispatch) { return size > 0 ? table[size > 3](data, size) : 0; }
READER(broken) { return size == 3 ? data[size] : 0; }
)";

ControlBench& bench()
{
    static ControlBench shared("sample.c", header, source);
    return shared;
}

TEST_CASE("a sound harness catches each kind of defect, and its sinks are told apart")
{
    const Plan plan = bench().plan("parse");
    const Certified run = bench().run(plan, {"a", "seventeen letters"});
    CHECK(codesOf(run, Gate::D2).empty());
    CHECK(exhibitsIn(run, Gate::D2, "mutants", "parse") ==
          Said{"pass: the bound `<` weakened by 1: caught as heap-buffer-overflow",
               "pass: the size given to `allocate` halved: caught as heap-buffer-overflow",
               "pass: the memory from `allocate` freed early: caught as double-free",
               "pass: the length given to `memcpy` raised by 8: caught as heap-buffer-overflow"});

    CHECK(codesOf(run, Gate::D4).empty());
    CHECK(exhibitsIn(run, Gate::D4, "sinks", "parse") ==
          Said{"pass: allocation by `allocate`", "pass: copy by `memcpy`", "pass: indexing",
               "pass: free by `deallocate`", "fail: format string of `snprintf`"});
    CHECK(exhibitsIn(run, Gate::D4, "sinks", "last") == Said{"not_applicable: indexing"});
    const Exhibit& missed = gateOf(run, Gate::D4).lists().at(0).exhibits.at(0);
    CHECK(missed.location == SourceLocation{plan.target.sources[0], 14});

    const Standing standing = standingOf(plan, {}, &run.certificate);
    CHECK(standing.killRate == 1.0);
    CHECK(standing.sinkFraction == 4.0 / 12);
}

TEST_CASE("both gates fail a harness whose inputs never get past the first check")
{
    const Certified shut = bench().run(bench().plan("locked"), {"let me in"});
    CHECK(codesOf(shut, Gate::D2) == Codes{"D2.NO_KILL"});
    CHECK(codesOf(shut, Gate::D4) == Codes{"D4.NO_SINK_REACHED"});
    CHECK(gateOf(shut, Gate::D2).outcome() == Outcome::Fail);
    CHECK(gateOf(shut, Gate::D4).outcome() == Outcome::Fail);

    const Certified open = bench().run(bench().plan("locked"), {"open, sesame"});
    CHECK(gateOf(open, Gate::D2).outcome() == Outcome::Pass);
    CHECK(gateOf(open, Gate::D4).outcome() == Outcome::Pass);
}

TEST_CASE("D2 fails a build with no memory detector, whatever happens to crash")
{
    Plan plan = bench().plan("parse");
    plan.knobs.sanitizers = {};
    CHECK(codesOf(bench().run(plan, {"a"}), Gate::D2) == Codes{"D2.NO_DETECTOR"});

    plan = bench().plan("dispatch");
    plan.knobs.sanitizers = {};
    CHECK(gateOf(bench().run(plan, {"a"}), Gate::D2).outcome() == Outcome::Fail);
}

TEST_CASE("a defect that the corpus misses is listed, and a better corpus catches it")
{
    const std::string halved = "the size given to `malloc` halved: ";
    const auto mutantsWith = [](const std::string& input) {
        return exhibitsIn(bench().run(bench().plan("roomy"), {input}), Gate::D2, "mutants",
                          "roomy");
    };
    CHECK(mutantsWith("short").contains("fail: " + halved +
                                        "missed (inputs that get there: 2, tried: 2)"));
    CHECK(mutantsWith(std::string(40, 'x'))
              .contains("pass: " + halved + "caught as heap-buffer-overflow"));
}

TEST_CASE("the call graph follows a table of function pointers")
{
    const Certified run = bench().run(bench().plan("dispatch"), {"ab"});
    CHECK(exhibitsIn(run, Gate::D4, "functions", "first").empty());
    CHECK(exhibitsIn(run, Gate::D4, "functions", "last") ==
          Said{"fail: in the call graph, but never entered"});
    CHECK(exhibitsIn(run, Gate::D4, "functions", "parse") ==
          Said{"not_applicable: outside the call graph"});
    CHECK(codesOf(run, Gate::D4) == Codes{"D4.NARROW_SURFACE"});

    // It has only indices to plant a defect in, which have no slight form.
    CHECK(gateOf(run, Gate::D2).outcome() == Outcome::Pass);
}

TEST_CASE("a fault that the library has anyway is no kill, but its sink was reached")
{
    const Certified run =
        bench().run(bench().plan("broken"), {"abc", "x"}, {.campaignSeconds = 0.2});
    REQUIRE(gateOf(run, Gate::D2).outcome() == Outcome::NotRun);
    CHECK(gateOf(run, Gate::D2).reason()->id == "controlOnlyFaultingInputs");
    CHECK(exhibitsIn(run, Gate::D4, "sinks", "broken") == Said{"pass: indexing"});
}

TEST_CASE("D2 warns of inputs that fault anyway, and of a low kill rate")
{
    ControlBench slack("sample.c", "int peek(const char *data, size_t size);", R"(
        #include "sample.h"
        #include <stdlib.h>
        #include <string.h>
        int peek(const char *data, size_t size) {
            if (size == 3) abort();
            char *room = malloc(4096);
            memcpy(room, "a text with room to spare", size % 8);
            free(room);
            return data != 0;
        })");
    const Certified run = slack.run(slack.plan("peek"), {"abc", "x"});
    CHECK(codesOf(run, Gate::D2) == Codes{"D2.LOW_KILL", "D2.BASELINE_FAULTS"});
    CHECK(gateOf(run, Gate::D2).outcome() == Outcome::Pass);
}

TEST_CASE("D2 does not apply to code that has no place for a defect")
{
    const Certified run = bench().run(bench().plan("count"), {"a"});
    CHECK(gateOf(run, Gate::D2).outcome() == Outcome::NotApplicable);
    CHECK(codesOf(run, Gate::D4) == Codes{"D4.NARROW_SURFACE"});
}

TEST_CASE("a site whose rewrite does not compile is dropped, and the rest of its file is kept")
{
    ControlBench odd("sample.c", "int peek(const char *data, size_t size);", R"(
        #include "sample.h"
        __attribute__((naked)) static void bare(void) { __asm__("ret"); }
        int peek(const char *data, size_t size) { bare(); return size ? data[size - 1] : 0; })");
    const Certified run = odd.run(odd.plan("peek"), {"abc"});
    CHECK(exhibitsIn(run, Gate::D4, "functions", "bare") ==
          Said{"not_run: in the call graph, but could not be watched"});
    CHECK(exhibitsIn(run, Gate::D4, "sinks", "peek") == Said{"pass: indexing"});
}

TEST_CASE("a later run compiles nothing of the copy again")
{
    const auto cached = [] {
        std::map<Path, std::filesystem::file_time_type> files;
        for (const auto& entry :
             std::filesystem::directory_iterator(bench().cacheFolder() / "objects-1"))
            files[entry.path()] = entry.last_write_time();
        return files;
    };
    bench().run(bench().plan("count"), {"a"});
    const auto before = cached();
    bench().forgetBuilds();
    CHECK(gateOf(bench().run(bench().plan("count"), {"a"}), Gate::D4).outcome() == Outcome::Pass);
    CHECK(cached() == before);
}

TEST_CASE("the gates say why they did not run")
{
    const auto reasonOf = [](const Certified& run, Gate gate) {
        return gateOf(run, gate).outcome() == Outcome::NotRun ? gateOf(run, gate).reason()->id : "";
    };
    SUBCASE("the positive control is off")
    {
        const Certified run = bench().run(bench().plan("count"), {"a"},
                                          {.campaignSeconds = 0, .positiveControl = false});
        CHECK(reasonOf(run, Gate::D2) == "controlSwitchedOff");
        CHECK(gateOf(run, Gate::D4).outcome() == Outcome::Pass);
    }
    SUBCASE("there is no corpus")
    {
        CHECK(reasonOf(bench().run(bench().plan("count"), {}), Gate::D4) == "controlNoInputs");
    }
    SUBCASE("there is no parser")
    {
        Backends backends = wireBackends();
        backends.siteReader.reset();
        ControlBench without("sample.c", header, source, backends);
        const Certified run = without.run(without.plan("parse"), {"a"});
        CHECK(reasonOf(run, Gate::D2) == "controlNoParser");
        CHECK(reasonOf(run, Gate::D4) == "controlNoParser");
    }
    SUBCASE("the parser cannot read the source, which is not the same as its having no sink")
    {
        struct Unable : ClangSiteReader {
            std::optional<sites::Unit> readSource(const BuiltLibrary&, const std::string& file,
                                                  const std::stop_token&) const override
            {
                throw Error(ErrorKind::BadInput, verbatim(file));
            }
        };
        Backends backends = wireBackends();
        backends.siteReader = std::make_shared<Unable>();
        ControlBench unread("sample.c", header, source, backends);
        const Certified run = unread.run(unread.plan("parse"), {"a"});
        CHECK(reasonOf(run, Gate::D2) == "sinksSourceUnread");
        CHECK(reasonOf(run, Gate::D4) == "sinksSourceUnread");
    }
    SUBCASE("there are no sources")
    {
        ControlBench prebuilt("sample.c", "size_t strnlen(const char *, size_t);", "");
        Plan plan = prebuilt.plan("strnlen");
        plan.target.sources.clear();
        const Certified run = prebuilt.run(plan, {"a"});
        CHECK(reasonOf(run, Gate::D2) == "controlNoSources");
        CHECK(reasonOf(run, Gate::D4) == "controlNoSources");
    }
}

} // namespace
} // namespace assay::test
