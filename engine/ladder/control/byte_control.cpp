#include "engine/ladder/control/byte_control.h"

#include "engine/ladder/control/probing.h"
#include "engine/ladder/fault_sites.h"
#include "engine/run/knobs_in_force.h"
#include "engine/run/lines.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr int mostRuns = 400;
constexpr int mostHangs = 2;
constexpr Seconds longestInTarget{10};

// With its caller, since one helper may serve two bugs.
constexpr std::size_t siteDepth = 2;

using CrashTest = std::function<bool(const CrashRecord&)>;

// The JVM writes these exceptions' messages itself, from the value and nothing else.
bool namesOperand(const CrashRecord& crash)
{
    return crash.faultClass == FaultClass::Exception && !crash.detail.empty() &&
           containsAny(crash.kind,
                       words("IndexOutOfBounds", "NegativeArraySize", "ClassCast", "ArrayStore"));
}

FaultReading readingOf(const SeenFault& seen)
{
    FaultReading reading{seen.crash.access, isWildJump(seen.crash)};
    if (const auto rest = textAfter(seen.errors, "assay-watch: wrote "); rest && !rest->empty())
        reading.written = linesOf(*rest).front();
    reading.neighbour = numberAfter(seen.errors, "assay-watch: neighbour ");
    if (namesOperand(seen.crash))
        reading.operand = seen.crash.detail;
    return reading;
}

// One session serves every run, so that under the fork server no address moves by chance.
std::optional<ByteControl> probe(const FindingTrial& trial, const LadderBuild& build,
                                 std::string_view input, const CrashTest& isTheFault)
{
    const std::unique_ptr<ReplaySession> session = trial.open(build);
    int runs = 0;
    int hangs = 0;
    Seconds spent{};
    const auto read = [&](std::string_view bytes) -> std::optional<FaultReading> {
        ++runs;
        const std::vector<SeenFault> seen = trial.play(build, *session, bytes);
        const auto fatal = std::ranges::find_if(
            seen, [](const SeenFault& each) { return each.report.endedRun(); });
        if (fatal == seen.end())
            return std::nullopt;
        spent += fatal->elapsed;
        hangs += fatal->crash.faultClass == FaultClass::Timeout ? 1 : 0;
        return isTheFault(fatal->crash) ? std::optional(readingOf(*fatal)) : std::nullopt;
    };
    const auto isSpent = [&] {
        return runs >= mostRuns || hangs > mostHangs || spent > longestInTarget;
    };
    return probeBytes(input, {read, isSpent});
}

// A sanitizer stops a write before it happens. In this build it happens, and is then looked at.
LadderBuild watchedBuild(const FindingTrial& trial)
{
    Flavour flavour = trial.rig.subject().flavour();
    flavour.sanitizers = {"address"};
    flavour.moreFlags = {"-fsanitize-recover=address", "-fsanitize-coverage=trace-pc,no-prune"};
    LadderBuild build =
        trial.rig.build(flavour, trial.job, trial.rig.driverWith(Instrument::WriteWatch));
    build.target.environment["ASAN_OPTIONS"] =
        detectorEnvironment(build.target.runnable.knobs).at("ASAN_OPTIONS") + ":halt_on_error=0";
    return build;
}

std::optional<ByteControl> probeAccess(const FindingTrial& trial)
{
    const CrashRecord& first = trial.finding.crash;
    const auto isTheFault = [&](const CrashRecord& crash) {
        if (isWildJump(first))
            return isWildJump(crash);
        return violatesMemorySafety(crash.faultClass) && isAtSameSite(first, crash, siteDepth);
    };
    const bool canWatch = first.access.kind == AccessKind::Write && first.access.block &&
                          trial.rig.hasSanitizer("address");
    if (canWatch) {
        if (auto control = probe(trial, watchedBuild(trial), trial.input, isTheFault))
            return control;
    }
    return probe(trial, trial.rig.first(trial.job), trial.input, isTheFault);
}

// With no sanitizer to stop it, the run may go on to a bad code pointer. The minimiser has cut away
// whatever lay past the first bad byte, so this is asked of the original input.
std::optional<ByteControl> probeCodePointer(const FindingTrial& trial)
{
    const CrashRecord& first = trial.finding.crash;
    const bool mayLeadToJump = first.access.kind == AccessKind::Write ||
                               first.faultClass == FaultClass::UseAfterFree ||
                               first.faultClass == FaultClass::WildAccess;
    if (!mayLeadToJump || isWildJump(first) || !trial.rig.isBuiltByAssay())
        return std::nullopt;
    const Flavour plain = plainFlavour(trial.rig.subject().flavour().optimisation);
    try {
        return probe(trial, trial.rig.build(plain, trial.job), trial.original, isWildJump);
    } catch (const Error&) {
        return std::nullopt; // F5 says why there is no such build
    }
}

} // namespace

std::vector<ByteControl> measureControl(const FindingTrial& trial)
{
    if (trial.isFlaky())
        throw Error(ErrorKind::CannotRun, text::controlFlaky());
    if (!trial.finding.crash.access.address && !trial.finding.crash.access.size)
        throw Error(ErrorKind::CannotRun, text::controlNoAddress());
    std::optional<ByteControl> access = probeAccess(trial);
    if (!access)
        throw Error(ErrorKind::CannotRun, text::controlFlaky());

    std::vector<ByteControl> measured{std::move(*access)};
    if (auto jump = probeCodePointer(trial); jump && !jump->bytes.empty())
        measured.push_back(std::move(*jump));
    return measured;
}

ByteControl measureOperandControl(const FindingTrial& trial, const LadderBuild& build)
{
    const CrashRecord& first = trial.finding.crash;
    if (!namesOperand(first))
        throw Error(ErrorKind::CannotRun, text::controlNoOperand());
    std::optional<ByteControl> control =
        probe(trial, build, trial.input,
              [&](const CrashRecord& crash) { return trial.rig.isSame(first, crash); });
    if (!control)
        throw Error(ErrorKind::CannotRun, text::controlFlaky());
    return std::move(*control);
}

} // namespace assay
