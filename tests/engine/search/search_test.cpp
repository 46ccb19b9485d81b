#include "app/wiring/wiring.h"
#include "engine/batch/batch.h"
#include "model/format/plan_file.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>
#include <mutex>

using namespace assay;

namespace {

// `list_first` needs a state that nothing declares, and `list_count` a mode that is not 3.
constexpr std::string_view header = R"(
    typedef struct list list;
    enum list_mode { LIST_ALL, LIST_ODD, LIST_EVEN, LIST_CACHED };
    list *list_parse(const char *bytes, size_t size);
    int list_first(const list *l);
    int list_sum(const list *l);
    int list_count(const list *l, enum list_mode mode);
    void list_free(list *l);
)";

constexpr std::string_view source = R"(
    struct list { int *first; int sum; };
    list *list_parse(const char *bytes, size_t size) {
        list *l = calloc(1, sizeof *l);
        for (size_t at = 0; l && at < size; at++) {
            if (bytes[at] == 'b') l->sum ^= 2;
            else if (bytes[at] == 'c') l->sum ^= 4;
            else if (bytes[at] == '!') { PLANTED }
        }
        return l;
    }
    int list_first(const list *l) { return *l->first; }
    int list_sum(const list *l) {
        if (l->sum == 2) return rand();
        return l->sum == 4 ? getpid() : 0;
    }
    int list_count(const list *l, enum list_mode mode) {
        switch (mode) {
        case LIST_ODD: return rand();
        case LIST_EVEN: return getpid();
        case LIST_CACHED: return l->first[1];
        default: return 0;
        }
    }
    void list_free(list *l) { free(l); }
)";

std::string sourceWith(std::string_view planted)
{
    return "#include <unistd.h>\n#define PLANTED " + std::string(planted) + "\n" +
           std::string(source);
}

BatchRequest quickBatch(const test::WrittenLibrary& library)
{
    return {
        .propose = library.request(), .budgetSeconds = 300, .campaignSeconds = 0.3, .minEdges = 2};
}

const HeldBack* refusedFor(const BatchResult& result, std::string_view function)
{
    const auto found = std::ranges::find_if(result.refused, [&](const HeldBack& held) {
        return !held.faults.empty() && held.faults.front().topFrame == function;
    });
    return found == result.refused.end() ? nullptr : &*found;
}

} // namespace

TEST_CASE("a wrong call is left out of the suite, teaches the contract, and is kept with its crash")
{
    const test::WrittenLibrary library(header, sourceWith(""));
    const BatchResult result = batch(quickBatch(library), wireBackends(), {});
    REQUIRE(result.shipped.size() == 1);
    CHECK(result.shipped[0].faults.empty());
    const std::string harness = readText(result.shipped[0].harness);
    CHECK(harness.find("list_sum(") != std::string::npos);
    CHECK(harness.find("list_first(") == std::string::npos);

    const HeldBack* kept = refusedFor(result, "list_first");
    REQUIRE(kept != nullptr);
    CHECK(kept->reason.id == "searchKeptWrongCall");
    CHECK(std::filesystem::is_regular_file(result.project / kept->faults.front().input));
    CHECK(readText(kept->plan).find("list_first") != std::string::npos);
    CHECK(readText(result.report).find(kept->name) != std::string::npos);

    const auto project = wireBackends().openProject(result.project, OpenMode::Existing);
    const Api api = project->api(result.targetId).value();
    const Fact* taught = api.function("list_first")->function.contract.first<claim::NeedsState>();
    REQUIRE(taught != nullptr);
    CHECK(taught->source == FactSource::Measured);

    INFO("a call that is wrong under one option loses only that option");
    CHECK(harness.find("LIST_ODD") != std::string::npos);
    CHECK(harness.find("LIST_CACHED") == std::string::npos);
    CHECK(refusedFor(result, "list_count") != nullptr);
}

TEST_CASE("a crash on particular bytes is a finding, and its plan is shipped with the fault")
{
    const test::WrittenLibrary library(header, sourceWith("l[1].sum = 1;"));
    const BatchResult result = batch(quickBatch(library), wireBackends(), {});
    REQUIRE(result.shipped.size() == 1);
    CHECK(result.shipped[0].name == "list_parse_wide");
    REQUIRE(result.shipped[0].faults.size() >= 1);
    const Fault& fault = result.shipped[0].faults.back();
    CHECK(fault.topFrame == "list_parse");
    CHECK_FALSE(fault.harnessAtFault);
    CHECK(readBytes(result.project / fault.input).find('!') != std::string::npos);
    CHECK(refusedFor(result, "list_parse") == nullptr);
}

TEST_CASE("the same seed gives the same candidates, on any number of cores")
{
    const auto decisionsWith = [](int jobs) {
        const test::WrittenLibrary library(header, sourceWith(""));
        BatchRequest request = quickBatch(library);
        request.propose.options.jobs = jobs;
        std::mutex mutex;
        std::vector<std::string> decisions;
        const auto listen = [&](const Progress& progress) {
            const auto* note = std::get_if<progress::Note>(&progress);
            const std::scoped_lock lock(mutex);
            if (note && note->text.id.starts_with("search") && note->text.id != "searchRound")
                decisions.push_back(inWords(note->text));
        };
        batch(request, wireBackends(), {.sink = listen});
        return decisions;
    };
    const std::vector<std::string> first = decisionsWith(1);
    CHECK(first.size() > 4);
    CHECK(first == decisionsWith(2));
}

TEST_CASE("an entry whose inputs are another language leads a harness of its own")
{
    const test::WrittenLibrary library("int read_words(const char *bytes, size_t size);\n"
                                       "int read_frames(const char *bytes, size_t size);",
                                       R"(
        #define STEP(at, byte) if (size <= at || bytes[at] != byte) return rand();
        int read_words(const char *bytes, size_t size) {
            STEP(0, 'w') STEP(1, 'o') STEP(2, 'r') STEP(3, 'd') return 0;
        }
        int read_frames(const char *bytes, size_t size) {
            STEP(0, 1) STEP(1, 2) STEP(2, 3) STEP(3, 4) return 0;
        })");
    BatchRequest request = quickBatch(library);
    request.campaignSeconds = 2;
    CHECK(batch(request, wireBackends(), {}).shipped.size() == 2);
}

TEST_CASE("a range is narrowed to below its first crash, though larger numbers run clean")
{
    const test::WrittenLibrary library(
        std::string(header) + "int list_pick(const list *l, unsigned code);", sourceWith("") + R"(
            int list_pick(const list *l, unsigned code) {
                return code > 1 && code < 4 ? l->first[0] : l->sum + (int)code;
            })");
    const BatchResult result = batch(quickBatch(library), wireBackends(), {});
    const Plan plan = readPlanFile(result.shipped.at(0).plan);
    int picks = 0;
    for (const Step* step : plan.calls()) {
        const Argument* code = step->call()->argument("code");
        if (const auto* range = code ? std::get_if<value::Bounded>(&code->value) : nullptr) {
            CHECK(range->max < 2);
            ++picks;
        }
    }
    CHECK(picks > 0);
}

TEST_CASE("a defect behind a declared option, or in an added call, is not tuned away")
{
    std::string planted;
    SUBCASE("an overflow under one option")
    {
        planted = "if (mode == LIST_EVEN) return l[1].sum;";
    }
    SUBCASE("a use after free within the call")
    {
        planted = "int *volatile t = calloc(1, 4); free(t); return *t;";
    }
    const test::WrittenLibrary library(
        std::string(header) + "int list_show(const list *l, enum list_mode mode);",
        sourceWith("l->sum |= 64;") +
            "int list_show(const list *l, enum list_mode mode) { if (l->sum == 70) {" + planted +
            "} return mode == LIST_ODD ? rand() : l->sum & 64 ? getpid() : 0; }");
    BatchRequest request = quickBatch(library);
    request.campaignSeconds = 1;
    const BatchResult result = batch(request, wireBackends(), {});
    REQUIRE(result.shipped.size() == 1);
    CHECK(std::ranges::count(result.shipped[0].faults, "list_show", &Fault::topFrame) == 1);
    CHECK(refusedFor(result, "list_show") == nullptr);
}

TEST_CASE("a destructor that is compiled out is not chosen, though the library links another")
{
    const test::WrittenLibrary library(std::string(header) + "void list_parse_free(list *l);",
                                       sourceWith(""));
    BatchRequest request = quickBatch(library);
    request.propose.target.linkLibs = {"m"};
    const BatchResult result = batch(request, wireBackends(), {});
    CHECK(readText(result.shipped.at(0).harness).find("list_parse_free") == std::string::npos);
}
