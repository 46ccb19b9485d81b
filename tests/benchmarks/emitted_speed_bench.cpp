// How fast an emitted harness runs beside a hand-written one that makes the same calls, and how
// long a wide one takes to write and compile.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/emit/emitter.h"
#include "engine/explain/explain.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/example_library.h"

#include <fmt/format.h>

namespace {

using namespace assay;

constexpr int optionalSteps = 300;
constexpr int oneIn = 100;

// It makes the optional calls that the wide plan draws, and spends nothing on picking them.
constexpr std::string_view handWritten = R"(#include "miniconf.h"
#include <stdint.h>
volatile long long sink;
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  miniconf *conf = miniconf_parse_buffer((const char *)data, size);
  if (!conf)
    return 0;
  for (size_t left = EXTRA; left > 0; left--)
    sink = miniconf_count(conf);
  sink = miniconf_count(conf);
  char *text = miniconf_print(conf);
  if (text)
    miniconf_free_text(text);
  miniconf_free(conf);
  return 0;
}
)";

Plan widened(Plan plan)
{
    const Step count = *plan.step("count");
    for (std::uint32_t salt = 1; salt <= optionalSteps; ++salt) {
        const Step call{fmt::format("count{}", salt), count.action};
        plan.body.insert(
            plan.body.begin() + 1,
            {fmt::format("sometimes{}", salt), Choice{condition::Sometimes{oneIn, salt}, {call}}});
    }
    return plan;
}

std::size_t callsMadeBy(const Plan& plan, const Path& folder)
{
    return explain(plan, readBytes(folder / "input"), {.project = folder / "project"},
                   wireBackends(), {})
        .calls.size();
}

void succeed(std::vector<std::string> arguments, const Path& folder)
{
    const RunResult result =
        runProcess({.arguments = std::move(arguments), .workFolder = folder}, {});
    if (!result.succeeded())
        throw std::runtime_error(result.errors);
}

void compile(const Target& target, std::vector<std::string> words, const Path& folder)
{
    words.insert(words.begin(), {"clang-19", "-O1", "-fsanitize=fuzzer,address"});
    std::ranges::copy(compileFlags(target), std::back_inserter(words));
    succeed(std::move(words), folder);
}

// Both replay one input, so that neither is slowed by having found longer ones.
double millisecondsOf(const std::string& program, const Path& folder)
{
    const auto replay = [&] { succeed({folder / program, "-runs=20000", "input"}, folder); };
    return bench::timeRuns(1, replay).front();
}

void compare(std::string_view name, const Plan& plan, std::size_t extraCalls, const Path& folder)
{
    writeEmitted(emitPlan(plan, wireBackends()), folder);
    const std::string& library = plan.target.sources.front();
    compile(plan.target, {"harness.c", library, "-o", "emitted"}, folder);
    compile(plan.target, {fmt::format("-DEXTRA={}", extraCalls), "hand.c", library, "-o", "hand"},
            folder);
    std::vector<double> ratios(5);
    for (double& ratio : ratios)
        ratio = millisecondsOf("hand", folder) / millisecondsOf("emitted", folder);
    bench::printFigure(name, ratios, {0.9, "x", bench::Bound::AtLeast});
}

} // namespace

int main()
{
    const ScratchFolder folder;
    writeFile(folder / "hand.c", handWritten);
    std::string input;
    for (int line = 0; line < 8; ++line)
        input += fmt::format("key{0} = \"value {0}\"\n", line);
    writeFile(folder / "input", input);

    const Plan plain = test::examplePlan(test::Defect::Repaired);
    const Plan wide = widened(plain);
    compare("emitted against hand-written speed", plain, 0, folder.path());
    compare("the same with 300 optional calls", wide,
            callsMadeBy(wide, folder.path()) - callsMadeBy(plain, folder.path()), folder.path());
    const Backends backends = wireBackends();
    bench::printFigure("emit 300 optional calls",
                       bench::timeRuns(3, [&] { emitPlan(wide, backends); }), {200, "ms"});
    bench::printFigure("compile them",
                       bench::timeRuns(1,
                                       [&] {
                                           compile(wide.target,
                                                   {"-fsanitize=undefined", "-c", "harness.c"},
                                                   folder.path());
                                       }),
                       {2000, "ms"});
}
