// Tries a candidate on the interpreter, against emitting, compiling and running it on the same
// inputs.
#include "tests/benchmarks/support/figures.h"
#include "tests/support/staged_library.h"

#include <fmt/format.h>

using namespace assay;

namespace {

constexpr const char* header = R"(
typedef struct list list;
list *list_parse(const char *bytes, size_t count);
int list_count(const list *items, int kind);
void list_free(list *items);
)";

constexpr const char* source = R"(
struct list { list *next; char kind; };
list *list_parse(const char *bytes, size_t count) {
  list *items = NULL;
  for (size_t at = 0; at < count; at++) {
    if (bytes[at] < '0' || bytes[at] > '9') continue;
    list *item = malloc(sizeof *item);
    *item = (list){items, bytes[at]};
    items = item;
  }
  return items;
}
int list_count(const list *items, int kind) {
  return items ? (items->kind == kind) + list_count(items->next, kind) : 0;
}
void list_free(list *items) { if (items) list_free(items->next); free(items); }
)";

Plan planWith(const test::StagedLibrary& library, std::uint32_t optionalSteps)
{
    const Value items = value::Resource{"items"};
    Sequence body{
        library.call("parse", "list_parse", {value::Input{"input"}, value::LengthOf{"input"}})
            .binds("items")};
    for (std::uint32_t index = 1; index <= optionalSteps; ++index) {
        const std::string number = std::to_string(index);
        body.push_back(
            test::when("maybe" + number, condition::Sometimes{16, index},
                       {library.call("count" + number, "list_count", {items, value::Number{number}})
                            .guardedBy("items")}));
    }
    body.push_back(library.call("free", "list_free", {items}).destroys("items").guardedBy("items"));
    return library.plan().input("input", SliceKind::Bytes).resource("items", "list *").body(body);
}

} // namespace

int main()
{
    constexpr std::size_t batchSize = 8;
    const test::StagedLibrary library(header, source);
    const std::unique_ptr<Stage> stage = library.prepare();
    std::vector<std::string> inputs;
    for (int index = 0; index < 100; ++index)
        inputs.push_back(fmt::format("[{0}, {1}, \"item {0}\"]", index, index * index));

    for (const std::uint32_t optionalSteps : {3U, 100U}) {
        const Plan plan = planWith(library, optionalSteps);
        const std::vector<Candidate> batch(batchSize, test::candidateFor(plan, inputs.size()));
        const auto compiled = bench::timeRuns(5, [&] { library.emitAndReplay(plan, inputs); });
        const auto interpreted = bench::timeRuns(5, [&] {
            if (stage->tryOut(batch, inputs, {}).back().runs != std::ssize(inputs))
                throw std::runtime_error("the candidate did not run cleanly");
        });
        std::vector<double> ratios;
        for (std::size_t run = 0; run < compiled.size(); ++run)
            ratios.push_back(compiled[run] / (interpreted[run] / batchSize));
        bench::printFigure(
            fmt::format("interpreting {} calls against compiling them", plan.calls().size()),
            ratios, {20, "x", bench::Bound::AtLeast});
    }
}
