// Definition files, the folders that they describe, and the count of mutated bytes.
#include "app/wiring/wiring.h"
#include "backends/fuzzers/definition_file.h"
#include "engine/build/toolchain.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/output.h"
#include "engine/run/device.h"
#include "resources/embedded.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

using namespace std::chrono_literals;
using test::Mentioning;

const std::string smallest = "format: 1\n"
                             "name: small\n"
                             "build: {program: {link: [-fsanitize=fuzzer]}}\n"
                             "output: {corpus: ['*']}\n"
                             "run:\n"
                             "  arguments: ['{program}']\n";

std::string mistakeIn(const std::string& yaml)
{
    return test::failureOf([&] { parseFuzzerDefinition(yaml, "/mine.yaml"); });
}

TEST_CASE("a mistake in a definition is named with its line")
{
    CHECK(mistakeIn(smallest).empty());
    CHECK(mistakeIn(smallest + "  argumnets: []\n") == Mentioning("mine.yaml:7: `argumnets`"));
    CHECK(mistakeIn(smallest + "  env: {A: '{sede}'}\n") == Mentioning(":7: There is no place"));
    CHECK(mistakeIn(smallest + "  env: {A: {seed}}\n") == Mentioning(":7: Write one word"));
    CHECK(mistakeIn(smallest + "  seeds: output/../../x\n") == Mentioning(":7: Make this"));
    CHECK(mistakeIn(smallest + "mutators: often\n") == Mentioning(":7: Write `true`"));
    CHECK(mistakeIn(smallest + "needs: {../x: {find: sh}}\n") == Mentioning(":7: `../x` cannot"));
    CHECK(mistakeIn(smallest + "title: [\n") == Mentioning("not YAML"));
    CHECK(mistakeIn("format: 2\n") == Mentioning(":1: This Assay reads"));
    CHECK(mistakeIn("format: 1\nname: x\n") == Mentioning("`build` is missing"));
    CHECK(mistakeIn("") == Mentioning(":1: Write keys"));
}

TEST_CASE("a fuzzer that is not installed names its package")
{
    const FuzzerDefinition fuzzer = parseFuzzerDefinition(
        smallest + "needs: {tool: {find: [no-such-fuzzer], package: its-package}}\n", "/mine.yaml");
    CHECK(inWords(fuzzer.whyUnavailable().value()) == Mentioning("its-package"));
}

struct WrittenOutput {
    ScratchFolder folder;
    std::vector<FuzzerDefinition> fuzzers = wireBackends().fuzzerCatalogue->fuzzers({});
    std::filesystem::file_time_type start = std::filesystem::file_time_type::clock::now() - 48h;

    void add(const Path& name, std::chrono::seconds after, const std::string& bytes = "x") const
    {
        writeFile(folder / name, bytes);
        std::filesystem::last_write_time(folder / name, start + after);
    }

    FuzzerOutput read(const Path& part = {}) const
    {
        return readOutputFolder(fuzzerThatWrote(fuzzers, folder / part), folder / part);
    }
};

std::vector<double> timesOf(const std::vector<OutputFile>& files)
{
    std::vector<double> times;
    for (const OutputFile& file : files)
        times.push_back(file.foundAfter.count());
    return times;
}

TEST_CASE("a libFuzzer folder is dated by its files, and an old seed does not move its start")
{
    const WrittenOutput output;
    output.add("found/old seed", -1000h);
    output.add("found/" + std::string(40, 'a'), 0s);
    output.add("found/" + std::string(40, 'b'), 20h);
    output.add("crash-" + std::string(40, 'c'), 90s);
    output.add("timeout-" + std::string(40, 'd'), 100s);
    output.add("harness", -5s);
    const FuzzerOutput read = output.read();
    CHECK(timesOf(read.corpus) == std::vector<double>{0, 0, 72000});
    CHECK(timesOf(read.crashes) == std::vector<double>{90});
    CHECK(timesOf(read.hangs) == std::vector<double>{100});
    CHECK_FALSE(read.figures.executions);
}

TEST_CASE("an AFL++ folder is dated by its names, unless its files span much more time")
{
    const WrittenOutput output;
    output.add("default/queue/id:000000,time:0,execs:0,orig:seed", 0s);
    output.add("default/queue/id:000001,src:000000,time:1500,op:havoc", 5s);
    output.add("default/queue/.state/redundant_edges/id:000001,src:000000,time:1500", 5s);
    output.add("default/crashes.2026-01-02/id:000000,sig:06,src:000001,time:7000", 7s);
    output.add("default/crashes/README.txt", 7s);
    output.add("default/fuzzer_stats", 9s, "execs_done        : 1234\nstability : 99.50%\n");
    for (const char* part : {"", "default", "default/queue"})
        CHECK(timesOf(output.read(part).corpus) == std::vector<double>{0, 1.5});
    CHECK(timesOf(output.read().crashes) == std::vector<double>{7});
    CHECK(output.read().figures.executions == 1234);
    CHECK(output.read().metrics == FuzzerMetrics{{"stability", 99.5}});

    output.add("default/queue/id:000002,src:000001,time:300,op:havoc", 1h);
    CHECK(timesOf(output.read().corpus) == std::vector<double>{0, 5, 3600});
}

TEST_CASE("a folder with no inputs is refused")
{
    const WrittenOutput output;
    CHECK(test::failureOf([&] { output.read(); }) == Mentioning("holds no inputs"));
    CHECK(test::failureOf([&] { output.read("gone"); }) == Mentioning("is not a folder"));
}

TEST_CASE("mutated bytes and singleton edges are counted as the manual defines them")
{
    const std::string checks = R"(
#define COUNT(a, b) printf("%zu ", mutated_bytes((void *)a, strlen(a), (void *)b, strlen(b)))
static void take(int generated, const char *edges)
{
    assay_counts->is_generated = generated;
    assay_begin(NULL, 0);
    assay_end((const uint8_t *)edges, 3);
    printf(" %d/%d", (int)assay_counts->singletons, (int)assay_counts->observed);
}
int main(void)
{
    static char long_one[1000], other[1000];
    COUNT("abcdef", "abcdef"); COUNT("abcdef", "aXcdeY"); COUNT("abcdef", "abXYZcdef");
    COUNT("ab0123456789cdef", "a0123456789cdef"); COUNT("abcdef", "XbcYdef"); COUNT("", "abc");
    memset(long_one, 'a', 999);
    memset(other, 'b', 999);
    COUNT(long_one, other);
    count_generated(assay_counts, 0); count_generated(assay_counts, 307);
    printf("| %d of %d |", (int)assay_counts->digits[2], (int)assay_counts->generated);
    take(0, "\1\0\0"); take(1, "\1\1\0"); take(0, "\1\1\0"); take(1, "\0\0\1"); take(1, "\0\1\0");
})";
    const Backends backends = wireBackends();
    const ScratchFolder folder;
    const std::string source = std::string(embeddedFile("runtime/trial/counts.h")) +
                               std::string(embeddedFile("runtime/trial/watch.c")) + checks;
    const Program program = backends.toolchain->buildProgram(
        backends.toolchain->buildLibrary({}, {.countsEdges = false}, folder.path(), 1, {}),
        {"harness.c", source}, {}, folder.path(), {});
    CHECK(backends.device->run({.arguments = {program.file}}, {}).output ==
          "0 2 3 1 2 3 999 | 1 of 2 | 0/0 1/1 1/1 2/2 1/3");
}

} // namespace
} // namespace assay
