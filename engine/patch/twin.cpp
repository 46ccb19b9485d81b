#include "engine/patch/twin.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/patch/gravity.h"
#include "engine/static_gates/static_gates.h"

#include "engine/triage/cause.h"
#include "engine/triage/jvm/minimise_on_jvm.h"
#include "model/message/texts/patch.def"

#include <algorithm>
#include <numeric>

namespace assay::patch {
namespace {

constexpr Seconds timeForInput{secondsForInput};
constexpr double nearlyAHang = 0.1; // of that time

std::string folderFor(Side side, const std::string& purpose)
{
    return purpose + (side == Side::Before ? "-before" : "-after");
}

bool hangs(const Replayed& run)
{
    return std::ranges::count(run.reports, "timeout", &Report::kind) > 0;
}

// An exception that refuses an input is no fault, unless it is the one that the user reported.
void dropRefusals(InputComparison& comparison, std::vector<CrashRecord> reported)
{
    if (comparison.isReproducer && comparison.isOfUsersHarness)
        std::ranges::transform(comparison.faults.before, std::back_inserter(reported),
                               &SeenFault::crash);
    for (const Side side : bothSides) {
        std::erase_if(comparison.faults[side], [&](const SeenFault& fault) {
            return fault.isRefusal && std::ranges::none_of(reported, [&](const CrashRecord& crash) {
                       return crash.kind == fault.crash.kind &&
                              isSameFaultInOtherSources(crash, fault.crash);
                   });
        });
    }
}

// A harness outside the root may reach into it by a relative path.
void requirePatchedHeaders(const Program& program, const std::set<Path>& replaced)
{
    for (const FileDigest& input : program.inputs) {
        if (replaced.contains(absolutePath(input.path)))
            throw Error(ErrorKind::BadInput, text::patchHarnessReadsOldFile(input.path));
    }
}

GateResults staticGatesOf(const PatchCandidate& candidate)
{
    if (candidate.lifted)
        return candidate.lifted->staticGates;
    return candidate.source ? GateResults() : validate(candidate.plan);
}

} // namespace

TwinHarness::TwinHarness(const TestStand& stand, int attempt, PatchCandidate candidate,
                         Emitted emitted)
    : m_stand(stand),
      m_attempt(attempt),
      m_candidate(std::move(candidate)),
      m_emitted(std::move(emitted)),
      m_staticGates(staticGatesOf(m_candidate))
{
}

Program TwinHarness::build(const BuiltLibrary& library, const Driver& driver,
                           const std::string& name, const std::stop_token& stop) const
{
    return m_stand.backends.toolchain->buildProgram(
        library, m_emitted.harness, driver, m_stand.scratch / std::to_string(m_attempt) / name,
        stop);
}

Runnable TwinHarness::fuzzTarget(Side side, const Knobs& knobs, const std::stop_token& stop)
{
    const Backends& backends = m_stand.backends;
    OneSide& own = m_sides[side];
    const std::scoped_lock lock(own.fuzzing);
    if (!own.fuzzer)
        own.fuzzer =
            build(*m_stand.built[side], backends.fuzzer->driver(), folderFor(side, "fuzz"), stop);
    return {*backends.device, own.fuzzer->file, knobs, m_stand.scratch};
}

FuzzRun TwinHarness::fuzz(Side side, const Knobs& knobs, const FuzzRequest& request,
                          const std::stop_token& stop)
{
    return m_stand.backends.fuzzer->fuzz(fuzzTarget(side, knobs, stop), request, stop);
}

std::vector<Footprint> TwinHarness::track(Side side, std::span<const std::string> inputs,
                                          const std::stop_token& stop)
{
    Itinerary itinerary{inputs, std::vector<std::size_t>(inputs.size()), timeForInput};
    std::iota(itinerary.order.begin(), itinerary.order.end(), 0);
    return m_stand.backends.fuzzer->track(fuzzTarget(side, m_stand.knobs, stop), itinerary, stop)
        .footprints;
}

ReplayTarget TwinHarness::replayTarget(Side side, const std::stop_token& stop)
{
    const Backends& backends = m_stand.backends;
    OneSide& own = m_sides[side];
    const std::scoped_lock lock(own.replaying);
    if (!own.replayer) {
        own.replayer = build(*m_stand.built[side], backends.replayer->driver(),
                             folderFor(side, "replay"), stop);
        if (side == Side::After)
            requirePatchedHeaders(*own.replayer, m_stand.replacedFiles);
        own.namer.emplace(*backends.toolchain, *own.replayer, &m_emitted);
    }
    return {{*backends.device, own.replayer->file, m_stand.knobs, m_stand.scratch}};
}

Replayed TwinHarness::replay(Side side, std::string_view input, const ReplayOptions& options,
                             const std::stop_token& stop)
{
    const ReplayTarget target = replayTarget(side, stop);
    OneSide& own = m_sides[side];
    const std::scoped_lock lock(own.replaying);
    if (!own.session)
        own.session = m_stand.backends.replayer->open(target);
    return own.session->run(input, options, stop);
}

std::vector<SeenFault> TwinHarness::faultsIn(const Replayed& run, Side side,
                                             const std::stop_token& stop)
{
    std::vector<CrashRecord> crashes = m_sides[side].namer->recordsOf(run.reports, stop);
    std::vector<SeenFault> faults;
    for (std::size_t index = 0; index < crashes.size(); ++index) {
        const Report& report = run.reports[index];
        const CrashRecord& crash = crashes[index];
        const Attribution blame = blameFor({m_candidate.plan,
                                            m_emitted,
                                            report,
                                            {crash.stack},
                                            {crash.freedBy},
                                            {crash.allocatedBy},
                                            &m_staticGates});
        faults.push_back(
            {crash, m_stand.region.bearingOf(crash, side),
             gravityOf(crash, blame.culprit, m_candidate.isUsers ? nullptr : &m_candidate.plan),
             report.endedRun() && report.harm != Harm::Leak && blame.culprit != Culprit::Nobody,
             blame.culprit == Culprit::Nobody,
             blame.culprit == Culprit::Harness ? std::optional(blame.why) : std::nullopt});
    }
    return faults;
}

InputComparison TwinHarness::comparisonOf(const std::string& input, const std::stop_token& stop)
{
    InputComparison comparison{.attempt = m_attempt,
                               .input = input,
                               .isReproducer = input == m_stand.reproducer,
                               .isOfUsersHarness = m_candidate.isUsers};
    const Sided<Replayed> runs{replay(Side::Before, input, {timeForInput}, stop),
                               replay(Side::After, input, {timeForInput}, stop)};
    // An input that is slow on both sides may pass the limit on either by chance.
    const Seconds quicker = std::min(runs.before.elapsed, runs.after.elapsed);
    const bool neitherCrashes = runs.before.reports.empty() || runs.after.reports.empty();
    if (hangs(runs.before) != hangs(runs.after) && neitherCrashes &&
        quicker > timeForInput * nearlyAHang)
        return comparison;
    for (const Side side : bothSides)
        comparison.faults[side] = faultsIn(runs[side], side, stop);
    dropRefusals(comparison, m_stand.ledger.targets());
    return comparison;
}

bool TwinHarness::compare(const std::string& input, const std::stop_token& stop)
{
    const InputComparison comparison = comparisonOf(input, stop);
    if (comparison.faults.before.empty() && comparison.faults.after.empty())
        return false;
    // An old fault may have been hidden behind the one that the patch removed. Once the input has
    // lost what leads to that, the unpatched code shows it too.
    for (const SeenFault& fresh : m_stand.ledger.enter(comparison)) {
        const SeenFault* earlier = comparison.ending(Side::Before);
        if (earlier && !isSameFaultInOtherSources(earlier->crash, fresh.crash))
            minimise(input, fresh.crash, Side::After, m_stand.slot, stop);
    }
    return true;
}

bool TwinHarness::minimise(const std::string& input, const CrashRecord& crash, Side side,
                           Seconds time, const std::stop_token& stop)
{
    const ReplayTarget target = replayTarget(side, stop);
    const auto hasSameFault = [&](const Replayed& run) {
        return std::ranges::any_of(
            m_sides[side].namer->recordsOf(run.reports, {}),
            [&](const CrashRecord& seen) { return isSameFault(seen, crash); });
    };
    const bool isHang = crash.faultClass == FaultClass::Timeout; // each smaller one is waited out
    const CrashToMinimise wanted{.target = target,
                                 .input = input,
                                 .hasSameFault = hasSameFault,
                                 .options = {isHang ? timeForInput * nearlyAHang : timeForInput,
                                             crash.faultClass == FaultClass::Leak},
                                 .workers = 1,
                                 .budget = time};
    const Replayer& replayer = *m_stand.backends.replayer;
    const MinimisedCrash smallest = isJvm(m_stand.library.target)
                                        ? minimiseOnJvm(replayer, wanted, crash, Job{stop})
                                        : minimiseCrash(replayer, wanted, Job{stop});
    if (!smallest.reproduced)
        return false;
    InputComparison comparison = comparisonOf(smallest.input, stop);
    comparison.isMinimised = smallest.finished;
    m_stand.ledger.enter(std::move(comparison));
    return true;
}

void TwinHarness::minimise(const std::string& input, Side side, Seconds time,
                           const std::stop_token& stop)
{
    const std::vector<SeenFault> faults =
        faultsIn(replay(side, input, {timeForInput}, stop), side, stop);
    if (!faults.empty())
        minimise(input, std::ranges::max(faults, {}, &SeenFault::gravity).crash, side, time, stop);
}

void TwinHarness::rest()
{
    for (const Side side : bothSides) {
        const std::scoped_lock lock(m_sides[side].replaying);
        m_sides[side].session.reset();
    }
}

} // namespace assay::patch
