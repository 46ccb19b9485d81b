#include "app/wiring/wiring.h"
#include "engine/batch/batch.h"
#include "model/format/certificate_file.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>

using namespace assay;

namespace {

// `list_first` needs a list that is not empty, which nothing but its comment says.
constexpr std::string_view header = R"(
    typedef struct list list;
    list *list_parse(const char *bytes, size_t size);
    int list_first(const list *l); /* of a list that is not empty */
    int list_sum(const list *l);
    void list_free(list *l);
)";

constexpr std::string_view source = R"(
    struct list { int *first; int sum; };
    list *list_parse(const char *bytes, size_t size) {
        list *l = calloc(1, sizeof *l);
        for (size_t at = 0; l && at < size; at++) {
            if (bytes[at] == 'a') l->first = &l->sum;
            else if (bytes[at] == 'b') l->sum ^= 2;
            else if (bytes[at] == 'c') l->sum ^= 4;
        }
        return l;
    }
    int list_first(const list *l) { return *l->first; }
    int list_sum(const list *l) {
        if (l->sum == 2) return puts("two");
        if (l->sum == 4) return getchar();
        return l->sum == 6 ? rand() : 0;
    }
    void list_free(list *l) { free(l); }
)";

// The proposed plans are then measured as they are.
Backends withNoInterpreter()
{
    Backends backends = wireBackends();
    backends.interpreter.reset();
    return backends;
}

BatchRequest quickBatch(const test::WrittenLibrary& library)
{
    return {.propose = library.request(),
            .budgetSeconds = 300,
            .campaignSeconds = 0.5,
            .minEdges = 2,
            .positiveControl = false};
}

} // namespace

TEST_CASE("a plan whose added call crashes is refused, and shipped without that call")
{
    const test::WrittenLibrary library(header, source);
    const BatchResult result = batch(quickBatch(library), withNoInterpreter(), {});

    REQUIRE(result.refused.size() == 1);
    CHECK(result.refused[0].name == "list_parse_inspect");
    CHECK(result.refused[0].certificate.has_value());
    REQUIRE(result.shipped.size() == 1);
    CHECK(result.shipped[0].name == "list_parse_inspect_without_list_first");
    CHECK(result.shipped[0].faults.empty());
    REQUIRE(result.redundant.size() == 1);
    CHECK(result.redundant[0].name == "list_parse");
    CHECK(readText(result.report).find("list_parse_inspect_without") != std::string::npos);

    const auto d10In = [](const Path& file) {
        return resultOf(parseCertificate(readText(file), file).gates, Gate::D10)->outcome();
    };
    CHECK(d10In(result.shipped[0].certificate) == Outcome::Pass);
    CHECK(d10In(result.redundant[0].certificate.value_or(Path())) == Outcome::NotRun);

    SUBCASE("and a second batch sets aside a harness that the user has changed")
    {
        const Path folder = result.shipped[0].harness.parent_path();
        writeFile(result.shipped[0].harness, "mine");
        writeFile(folder / "notes.txt", "mine too");
        batch(quickBatch(library), withNoInterpreter(), {});
        int kept = 0;
        for (const auto& entry : std::filesystem::directory_iterator(folder))
            kept += entry.is_regular_file() && readBytes(entry.path()).starts_with("mine") ? 1 : 0;
        CHECK(kept == 2);
    }
}

TEST_CASE("plans that get no campaign are unmeasured, and are not shipped")
{
    const test::WrittenLibrary library(header, source);
    BatchRequest request = quickBatch(library);
    request.budgetSeconds = 0.001;
    const BatchResult result = batch(request, withNoInterpreter(), {});
    CHECK(result.shipped.empty());
    CHECK(result.unmeasured.size() == 2);
    CHECK(result.ranking.unranked.has_value());
    CHECK_FALSE(result.ranking.rows.front().edges.has_value());
}

TEST_CASE("a plan that covers too few edges is refused")
{
    const test::WrittenLibrary library("int peek(const char *text);",
                                       "int peek(const char *text) { return text[0]; }");
    BatchRequest request = quickBatch(library);
    request.minEdges = 8;
    const BatchResult result = batch(request, withNoInterpreter(), {});
    CHECK(result.shipped.empty());
    REQUIRE(result.refused.size() == 1);
    CHECK(result.refused[0].reason.id == "tooFewEdges");
}
