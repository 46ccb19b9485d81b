// The minimiser: against afl-tmin and libFuzzer on planted crashes, on two workers against one, and
// its memory on a large input. `bench_minimise peers|workers|memory` runs one part.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/minimise/minimise_crash.h"
#include "engine/triage/cause.h"
#include "engine/triage/crash_namer.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/planted_library.h"
#include "tests/support/spawned.h"

#include <fmt/format.h>
#include <iostream>
#include <random>

namespace assay::bench {
namespace {

const Path aflFolder = "/usr/lib/afl";
constexpr std::string_view needle = "the bytes that matter";

struct Minimised {
    double milliseconds = 0;
    std::string input;
};

double timeOnce(const std::function<void()>& work)
{
    return timeRuns(1, work).front();
}

// The same sources, sanitizer and optimisation for all three. No peer pays for naming frames.
class Contest {
public:
    Minimised byAssay(const std::string& input, const CrashRecord& fault)
    {
        const CrashToMinimise crash{
            .target = target(),
            .input = input,
            .hasSameFault = [&](const Replayed& run) { return shows(run, fault); },
            .options = {.looksForLeaks = false}};
        Minimised result;
        result.milliseconds =
            timeOnce([&] { result.input = minimiseCrash(*m_backends.replayer, crash, {}).input; });
        return result;
    }

    Minimised byAfl(const std::string& input) const
    {
        return byPeer(input, {"afl-tmin", "-i", "crash", "-o", "small", "--", m_forAfl.file});
    }

    // It has no end of its own but a limit, and by default that is ten minutes.
    Minimised byLibFuzzer(const std::string& input) const
    {
        return byPeer(input, {m_forLibFuzzer.file, "-minimize_crash=1", "-runs=10000", "-seed=1",
                              "-exact_artifact_path=small", "crash"});
    }

    CrashRecord faultOf(const std::string& input)
    {
        const Replayed run = m_backends.replayer->open(target())->run(input, {}, {});
        return m_namer.recordOf(run.reports.at(0), {});
    }

    bool keeps(const std::string& input, const CrashRecord& fault)
    {
        return shows(m_backends.replayer->open(target())->run(input, {}, {}), fault);
    }

private:
    Program build(const std::string& name, Flavour flavour, const Driver& driver) const
    {
        flavour.sanitizers = {"address"};
        const BuiltLibrary library = m_backends.toolchain->buildLibrary(m_planted.target(), flavour,
                                                                        m_folder / "cache", 1, {});
        return m_backends.toolchain->buildProgram(library,
                                                  {"harness.c", readBytes(m_planted.harnessFile())},
                                                  driver, m_folder / name, {});
    }

    ReplayTarget target() const
    {
        return {{*m_backends.device, m_forAssay.file, {}, m_folder.path()}};
    }

    bool shows(const Replayed& run, const CrashRecord& fault)
    {
        const Report* report = mainReport(run.reports);
        return report != nullptr && isSameFault(m_namer.recordOf(*report, {}), fault);
    }

    static Minimised byPeer(const std::string& input, const std::vector<std::string>& arguments)
    {
        const ScratchFolder folder;
        writeFile(folder / "crash", input);
        const std::string aborts = arguments.front() == "afl-tmin" ? ":abort_on_error=1" : "";
        const RunResult run =
            runProcess({.arguments = arguments,
                        .environment = {{"ASAN_OPTIONS", "symbolize=0:detect_leaks=0" + aborts}},
                        .workFolder = folder.path()},
                       {});
        if (!run.succeeded())
            throw std::runtime_error(arguments.front() + " failed: " + run.output + run.errors);
        const bool shrank = std::filesystem::exists(folder / "small");
        return {run.elapsed.count() * 1000, shrank ? readBytes(folder / "small") : input};
    }

    Backends m_backends = wireBackends();
    ScratchFolder m_folder;
    test::PlantedLibrary m_planted;
    Program m_forAssay = build("assay", {.countsEdges = false}, m_backends.replayer->driver());
    Program m_forLibFuzzer = build("libfuzzer", {}, {.linkFlags = {"-fsanitize=fuzzer"}});
    Program m_forAfl =
        build("afl", {.countsEdges = false, .moreFlags = {"-fsanitize-coverage=trace-pc-guard"}},
              {.linkFlags = {aflFolder / "libAFLDriver.a", aflFolder / "afl-compiler-rt.o"}});
    CrashNamer m_namer{*m_backends.toolchain, m_forAssay, nullptr};
};

struct Peer {
    std::string name;
    Minimised (Contest::*minimise)(const std::string&) const;
    std::vector<double> ratios;
    double largerResults = 0;
};

void measurePeers(const std::vector<std::string>& defects)
{
    Contest contest;
    std::vector<Peer> peers{{"afl-tmin", &Contest::byAfl}, {"libFuzzer", &Contest::byLibFuzzer}};
    for (const std::string& defect : defects) {
        const std::string input = test::plantedDefect(defect).input(1);
        const CrashRecord fault = contest.faultOf(input);
        const Minimised ours = contest.byAssay(input, fault);
        if (!contest.keeps(ours.input, fault))
            throw std::runtime_error("Assay lost the fault of " + defect);
        fmt::print("{:15} {:5} B | Assay {:3} B {:5.0f} ms", defect, input.size(),
                   ours.input.size(), ours.milliseconds);
        for (Peer& peer : peers) {
            const Minimised theirs = (contest.*peer.minimise)(input);
            const bool kept = contest.keeps(theirs.input, fault);
            peer.ratios.push_back(theirs.milliseconds / ours.milliseconds);
            peer.largerResults += kept && ours.input.size() > theirs.input.size() ? 1 : 0;
            fmt::print(" | {} {:3} B {:5.0f} ms{}", peer.name, theirs.input.size(),
                       theirs.milliseconds, kept ? "" : " (another fault)");
        }
        fmt::print("\n");
    }
    for (const Peer& peer : peers) {
        printFigure("speed against " + peer.name, peer.ratios, {3, "times", Bound::AtLeast});
        fmt::print("results larger than {}'s with the same fault: {} (target: 0)\n", peer.name,
                   peer.largerResults);
    }
}

// Returns the peak of its largest process, in bytes.
std::size_t runMinimize(const ScratchFolder& folder, const std::string& script, int workers)
{
    writeFile(folder / "test.sh", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(folder / "test.sh", std::filesystem::perms::owner_all);
    const auto ended = test::Spawned({companionProgram("assay"), "minimize", folder / "test.sh",
                                      folder / "crash", "--output", folder / "small",
                                      "--gen-intermediate", "-P", std::to_string(workers)})
                           .wait();
    if (ended.exitCode != 0 || readBytes(folder / "small") != needle)
        throw std::runtime_error("assay minimize did not find the needle");
    return ended.peakBytes;
}

void writeHaystack(const Path& file, std::size_t size)
{
    std::minstd_rand random(1);
    std::string bytes(size, '\n');
    for (std::size_t at = 0; at < size; at += 1 + random() % 8)
        bytes[at] = static_cast<char>('A' + random() % 26);
    writeFile(file, bytes.replace(size / 3, needle.size(), needle));
}

void measureWorkers()
{
    const ScratchFolder folder;
    writeHaystack(folder / "crash", 4096);
    const std::string script = fmt::format("sleep 0.1; grep -q '{}'", needle);
    const double one = timeOnce([&] { runMinimize(folder, script, 1); });
    const double two = timeOnce([&] { runMinimize(folder, script, 2); });
    printFigure("slow script, two workers against one", {one / two},
                {1.6, "times", Bound::AtLeast});
}

void measureMemory()
{
    constexpr std::size_t size = 100'000'000;
    const ScratchFolder folder;
    writeHaystack(folder / "crash", size);
    const std::size_t peak = runMinimize(folder, fmt::format("grep -qF '{}'", needle), 2);
    printFigure("peak memory on 100 MB", {static_cast<double>(peak) / size}, {3, "times its size"});
}

} // namespace
} // namespace assay::bench

int main(int argc, char** argv)
{
    using namespace assay::bench;
    const std::string part = argc > 1 ? argv[1] : "";
    std::vector<std::string> defects(argv + std::min(argc, 2), argv + argc);
    if (defects.empty())
        defects = {"read",           "write",       "name-copy", "key-helper", "two-paths",
                   "use-after-free", "double-free", "null",      "assertion"};
    try {
        if (part.empty() || part == "peers")
            measurePeers(defects);
        if (part.empty() || part == "workers")
            measureWorkers();
        if (part.empty() || part == "memory")
            measureMemory();
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
