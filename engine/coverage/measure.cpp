#include "engine/coverage/measure.h"

#include "engine/build/evidence.h"
#include "engine/coverage/tally.h"
#include "engine/jobs/parallel.h"
#include "model/message/texts/coverage.def"

namespace assay {

Coverage measureCoverage(const Library& library, const std::vector<ReplayedHarness>& suite,
                         const Path& cacheFolder, int jobs, const Backends& backends,
                         const Job& job)
{
    const Target& target = library.target;
    std::size_t inputs = 0;
    for (const ReplayedHarness& member : suite)
        inputs += member.corpus.size();
    if (target.sources.empty())
        throw Error(ErrorKind::BadInput, text::coverageNeedsSources(target.name));
    if (inputs == 0)
        throw Error(ErrorKind::BadInput, text::coverageNeedsInputs(target.name));

    constexpr Seconds timeEach{20};
    const CoverageMeter& meter = *backends.coverageMeter;
    const int workers = workerCount(jobs);
    const BuiltLibrary built = backends.toolchain->buildLibrary(
        target, {.countsEdges = false, .countsRegions = true}, cacheFolder, workers, job);
    const Driver driver = meter.driver(built);

    const ScratchFolder scratch(cacheFolder);
    std::vector<Replay> replays(suite.size());
    inParallel(suite.size(), workers, job.stop, [&](std::size_t at, const std::stop_token& stop) {
        const ReplayedHarness& member = suite[at];
        job.stage(text::coverageReplaying(member.plan.name),
                  static_cast<double>(at + 1) / static_cast<double>(suite.size() + 2));
        const Path folder = scratch / std::to_string(at);
        const SourceFile harness{member.harness.filename(), readBytes(member.harness)};
        const Program program =
            backends.toolchain->buildProgram(built, harness, driver, folder, stop);
        replays[at] =
            meter.replay(*backends.device, program, member.corpus, folder / "run", timeEach, stop);
    });

    job.stage(text::coverageReadingCounts());
    std::vector<FileDigest> read = built.inputs;
    for (const Replay& replay : replays)
        read.insert(read.end(), replay.program.inputs.begin(), replay.program.inputs.end());
    Coverage coverage = tallyCoverage(meter.read(built, replays, job.stop),
                                      {.inputs = sortedByPath(std::move(read))}, library.api);
    coverage.harnesses = static_cast<int>(suite.size());
    coverage.inputs = static_cast<int>(inputs);
    for (const Replay& replay : replays)
        coverage.inputsCutShort += static_cast<int>(replay.cutShort.size());
    return coverage;
}

} // namespace assay
