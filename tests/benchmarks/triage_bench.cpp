// Groups crashing files of the planted library with Assay and with CASR, on two cores. Its argument
// is the number of files.
#include "backends/process/process.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/planted_library.h"
#include "tests/support/spawned.h"

#include <fmt/format.h>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

namespace assay::bench {
namespace {

using Words = std::vector<std::string>;
using Group = std::set<std::string>; // the planted defects that its files have

// Those that every run of an AddressSanitizer fuzzer ends on at once.
std::vector<test::PlantedDefect> crashingDefects()
{
    std::vector<test::PlantedDefect> defects = test::plantedDefects();
    std::erase_if(defects, [](const test::PlantedDefect& defect) {
        return Group{"uninitialised", "signed-overflow", "hang", "out-of-memory", "flaky"}.contains(
            defect.name);
    });
    return defects;
}

void writeCrashes(const Path& folder, std::size_t count)
{
    const std::vector<test::PlantedDefect> defects = crashingDefects();
    for (std::size_t index = 0; index < count; ++index) {
        const test::PlantedDefect& defect = defects[index % defects.size()];
        writeFile(folder / fmt::format("crash-{}_{}", defect.name, index),
                  defect.input(1 + index / defects.size()));
    }
}

std::string defectOf(const Path& file)
{
    const std::string name = file.filename().string().substr(std::string_view("crash-").size());
    return name.substr(0, name.find('_'));
}

// The measure of a grouping: the defects that are in just one group, and alone in it. CASR keeps
// one file of each stack, so it is not charged for a defect's files that it drops as duplicates.
double defectsGroupedRightly(const std::vector<Group>& groups)
{
    return static_cast<double>(std::ranges::count_if(groups, [&](const Group& group) {
        return group.size() == 1 && std::ranges::count_if(groups, [&](const Group& other) {
                                        return other.contains(*group.begin());
                                    }) == 1;
    }));
}

struct Measured {
    double seconds = 0;
    double processorSeconds = 0;
    double megabytes = 0;
    std::vector<Group> groups;
};

// A run that fails is quick for the wrong reason, so it ends the benchmark.
Measured timed(const Words& command, const Path& output, int expectedExit)
{
    test::Spawned::Ended ended;
    const double milliseconds =
        timeRuns(1, [&] { ended = test::Spawned(command, output).wait(); }).front();
    if (ended.exitCode != expectedExit)
        throw std::runtime_error(command.front() + " failed: " + readBytes(output));
    return {milliseconds / 1000, ended.processorSeconds,
            static_cast<double>(ended.peakBytes) / 1e6};
}

Measured runAssay(const Words& subject, const Path& crashes, const Path& project)
{
    Words command{companionProgram("assay"), "triage", subject.front(), crashes};
    command.insert(command.end(), subject.begin() + 1, subject.end());
    command.insert(command.end(), {"--group-only", "--jobs", "2", "--json", "-o", project});
    const Path output = project.string() + ".json";
    Measured outcome = timed(command, output, 1);
    const nlohmann::json answer = nlohmann::json::parse(readBytes(output));
    if (!answer.at("passed_over").empty())
        throw std::runtime_error("not every file was grouped: " + answer["passed_over"].dump());
    for (const nlohmann::json& finding : answer.at("findings")) {
        Group& group = outcome.groups.emplace_back();
        for (const nlohmann::json& input : finding.at("inputs"))
            group.insert(defectOf(input.get<std::string>()));
    }
    return outcome;
}

// Its clusters are the folders cl1, cl2 and so on, and each report is named after its input.
Measured runCasr(const Path& casr, const Path& fuzzer, const Path& crashes, const Path& folder)
{
    Measured outcome =
        timed({casr, "-j", "2", "-t", "30", "-i", crashes, "-o", folder, "--", fuzzer},
              folder.string() + ".log", 0);
    for (const auto& cluster : std::filesystem::directory_iterator(folder)) {
        if (!cluster.is_directory() || !cluster.path().filename().string().starts_with("cl"))
            continue;
        Group& group = outcome.groups.emplace_back();
        for (const auto& file : std::filesystem::directory_iterator(cluster)) {
            if (file.path().extension() == ".casrep")
                group.insert(defectOf(file.path()));
        }
    }
    return outcome;
}

void print(const std::string& name, const Measured& own, const std::optional<Measured>& peer)
{
    const double right = defectsGroupedRightly(own.groups);
    printFigure(name + ", time", {own.seconds}, {60, "s"});
    printFigure(name + ", processor time", {own.processorSeconds}, {2 * 60, "s"});
    printFigure(name + ", peak of its largest process", {own.megabytes}, {1000, "MB"});
    printFigure(name + ", defects grouped rightly", {right},
                {static_cast<double>(crashingDefects().size()), "", Bound::AtLeast});
    if (!peer)
        return;
    printFigure(name + ", speed over CASR's", {peer->seconds / own.seconds},
                {1, "x", Bound::AtLeast});
    printFigure(name + ", the same in processor time",
                {peer->processorSeconds / own.processorSeconds}, {1, "x", Bound::AtLeast});
    printFigure(name + ", defects right, against CASR", {right},
                {defectsGroupedRightly(peer->groups), "", Bound::AtLeast});
}

void measure(std::size_t count)
{
    const test::PlantedLibrary library;
    const ScratchFolder folder;
    const Path crashes = folder / "crashes";
    writeCrashes(crashes, count);
    const Path fuzzer = library.build(
        "clang-19", {"-g", "-O1", "-fno-optimize-sibling-calls", "-fsanitize=address,fuzzer"},
        "fuzzer");
    fmt::print("{} files of {} defects\n", count, crashingDefects().size());

    std::optional<Measured> peer;
    if (const auto casr = findProgram({"casr-libfuzzer"})) {
        peer = runCasr(*casr, fuzzer, crashes, folder / "casr");
        fmt::print(
            "CASR: {:.1f} s, {:.1f} s of processor time, {} clusters, {} defects grouped rightly\n",
            peer->seconds, peer->processorSeconds, peer->groups.size(),
            defectsGroupedRightly(peer->groups));
    } else {
        fmt::print(
            "casr-libfuzzer is not on the PATH, so the peer is skipped: cargo install casr\n");
    }
    print("built fuzzer", runAssay({fuzzer}, crashes, folder / "built"), peer);
    print("harness source",
          runAssay({library.harnessFile(), "--source", library.sourceFile()}, crashes,
                   folder / "source"),
          peer);
}

} // namespace
} // namespace assay::bench

int main(int argc, char** argv)
{
    try {
        assay::bench::measure(argc > 1 ? std::stoul(argv[1]) : 1000);
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
