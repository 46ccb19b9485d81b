#include "engine/detectors/profile.h"

#include "engine/certify/builds.h"
#include "engine/detectors/canary.h"
#include "engine/detectors/inspection.h"
#include "engine/run/memory_checker.h"
#include "model/message/texts/detectors.def"
#include "model/verdict/wording.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr int maxProcesses = 6; // each after the first follows a fault
constexpr double shareOfCampaign = 0.25;

struct Watched {
    std::vector<Report> reports;
    std::vector<std::string> clean; // the inputs that ran to their end
    std::int64_t inputsRun = 0;
};

// A seed that crashed the campaign is no longer in its corpus.
std::vector<std::string> inputsOf(const HarnessTrial& trial)
{
    std::vector<std::string> inputs = trial.admittedInputs();
    inputs.push_back(trial.filler(32, 'A'));
    std::set<std::string> seen(inputs.begin(), inputs.end());
    std::ranges::copy_if(trial.corpus(), std::back_inserter(inputs),
                         [&](const std::string& input) { return seen.insert(input).second; });
    return inputs;
}

Watched replayAll(Detector profile, const Runnable& runnable, const HarnessTrial& trial)
{
    const std::vector<std::string> inputs = inputsOf(trial);
    std::span<const std::string> left = inputs;
    Watched watched;
    for (int process = 0; process < maxProcesses && !left.empty(); ++process) {
        ReplayRun run = replayUnder(profile, runnable, left, trial.replayLimit(), trial.backends,
                                    trial.job.stop);
        std::ranges::move(run.reports, std::back_inserter(watched.reports));
        std::ranges::copy(left.first(run.times.size()), std::back_inserter(watched.clean));
        const std::size_t used = std::min(run.times.size() + 1, left.size());
        watched.inputsRun += static_cast<std::int64_t>(used);
        left = left.subspan(used);
        if (run.timedOut)
            break;
    }
    return watched;
}

void fuzzBriefly(const Runnable& runnable, const HarnessTrial& trial, Watched& watched)
{
    FuzzRequest request = trial.campaignRequest;
    request.time *= shareOfCampaign;
    request.corpus = watched.clean;
    FuzzRun run = trial.backends.fuzzer->fuzz(runnable, request, trial.job.stop);
    std::ranges::move(run.reports, std::back_inserter(watched.reports));
    watched.inputsRun += run.executions;
}

// What such code writes still looks unwritten, so a report may be false. None means none, though.
std::optional<Message> whyInconclusive(const Watched& watched, const Inspection& inspection)
{
    const std::optional<Message> foreign = inspection.foreignCode();
    if (!foreign ||
        std::ranges::count(watched.reports, "use-of-uninitialized-value", &Report::kind) == 0)
        return std::nullopt;
    return text::memoryInconclusive(*foreign);
}

Program programFor(Detector profile, const BuiltLibrary& library, HarnessTrial& trial)
{
    const Backends& backends = trial.backends;
    if (profile != Detector::Valgrind)
        return trial.builds.harness(library, trial.built.emitted, trial.job).program;
    return backends.toolchain->buildProgram(library, trial.built.emitted.harness,
                                            backends.memoryChecker->driver(),
                                            trial.builds.newFolder(), trial.job.stop);
}

DetectorCheck buildAndRun(Detector profile, HarnessTrial& trial, LibrarySight& sight)
{
    const Backends& backends = trial.backends;
    const std::stop_token& stop = trial.job.stop;
    const BuiltLibrary& library =
        trial.builds.library(flavourFor(profile, trial.plan.knobs, backends, stop), trial.job);
    const Program program = programFor(profile, library, trial);
    Runnable runnable{*backends.device, program.file, trial.plan.knobs, program.file.parent_path()};
    runnable.knobs.sanitizers = library.flavour.sanitizers;
    runnable.knobs.detectLeaks =
        profile == Detector::Leak || (profile == Detector::Valgrind && runnable.knobs.detectLeaks);

    DetectorCheck check = tryCanary(profile, runnable, backends, stop);
    std::optional<Inspection> inspection;
    if (profile != Detector::Valgrind)
        inspection.emplace(trial.plan, library, program, backends, trial.workers, stop)
            .judge(check, sight);
    if (check.outcome != Outcome::Pass)
        return check;

    Watched watched = replayAll(profile, runnable, trial);
    if (profile != Detector::Valgrind && trial.campaign)
        fuzzBriefly(runnable, trial, watched);
    if (profile == Detector::Memory) {
        if (const std::optional<Message> why = whyInconclusive(watched, *inspection))
            return {profile, Outcome::NotRun, *why, check.libraryInstrumented};
    }
    // A detector needs time and memory of its own, so running out says nothing of the library.
    std::erase_if(watched.reports,
                  [](const Report& each) { return each.harm == Harm::Exhaustion; });
    trial.faults.record(watched.reports, program, stop);
    trial.inputsRun += watched.inputsRun;
    check.inputsRun = watched.inputsRun;
    return check;
}

} // namespace

Flavour flavourFor(Detector profile, const Knobs& knobs, const Backends& backends,
                   const std::stop_token& stop)
{
    if (profile == Detector::Valgrind) {
        if (!backends.memoryChecker || !backends.memoryChecker->tool(stop).present)
            throw Error(ErrorKind::CannotRun, text::valgrindMissing());
        return backends.memoryChecker->flavour();
    }
    Flavour flavour{{std::string(wordFor(profile))}, knobs.optimisation};
    // MemorySanitizer does not see what the C library's fortified functions write.
    if (profile == Detector::Memory)
        flavour.moreFlags = {"-fsanitize-memory-track-origins", "-U_FORTIFY_SOURCE"};
    return flavour;
}

DetectorCheck runProfile(Detector profile, HarnessTrial& trial, LibrarySight& sight)
{
    if (profile == Detector::Memory && sight.isPrebuilt)
        return {profile, Outcome::NotRun, text::memoryNeedsSources(), false};
    trial.job.stage(text::runningProfile(trial.plan.name, wording::of(profile)));
    try {
        return buildAndRun(profile, trial, sight);
    } catch (const Error& error) {
        return {profile, Outcome::NotRun, error.message()};
    }
}

} // namespace assay
