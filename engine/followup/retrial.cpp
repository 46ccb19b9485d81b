#include "engine/followup/retrial.h"

#include "engine/triage/crash_namer.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/jvm/exception_rulings.h"
#include "engine/triage/subject.h"
#include "model/message/texts/followup.def"

#include <algorithm>
#include <cmath>
#include <utility>

namespace assay {
namespace {

constexpr double chanceOfMissingIt = 0.001;
constexpr int mostRunsEach = 100;

// Enough that a fault which is still there at its old rate is all but sure to show.
int runsEachFor(const Finding& finding)
{
    if (!finding.judgement || !finding.judgement->reproduction)
        return 1;
    const double rate = finding.judgement->reproduction->rate();
    if (rate >= 1)
        return 1;
    if (rate <= 0)
        return mostRunsEach;
    const double runs = std::ceil(std::log(chanceOfMissingIt) / std::log(1 - rate));
    return std::min(mostRunsEach, static_cast<int>(runs));
}

// A patch may stop the small input and leave its siblings alive.
std::vector<std::string> keptInputsOf(const Finding& finding, std::size_t most)
{
    std::vector<std::string> kept;
    if (finding.minimised)
        kept.push_back(finding.minimised->kept);
    for (const FindingInput& input : finding.inputs) {
        if (!input.isLog && kept.size() < most && std::ranges::count(kept, input.kept) == 0)
            kept.push_back(input.kept);
    }
    return kept;
}

} // namespace

Retrial::Retrial(const RunOptions& options, Backends backends, Job job)
    : m_store(backends.openFindings(options.project, OpenMode::Existing)),
      m_backends(std::move(backends)),
      m_job(std::move(job)),
      m_workers(options.jobs)
{
}

Finding Retrial::finding(FindingId id) const
{
    return requireFinding(*m_store, id);
}

std::vector<Finding> Retrial::findings(const std::vector<FindingId>& ids) const
{
    std::vector<Finding> found = ids.empty() ? m_store->findings() : std::vector<Finding>();
    for (const FindingId id : ids)
        found.push_back(finding(id));
    if (found.empty())
        throw Error(ErrorKind::BadInput, text::followNoFindings(m_store->folder()));
    return found;
}

std::string Retrial::bestInputOf(const Finding& finding) const
{
    const std::optional<std::string> kept = finding.bestInput();
    if (!kept)
        throw Error(ErrorKind::BadInput, text::followOnlyLogs(labelOf(finding.id)));
    return readBytes(m_store->folder() / *kept);
}

FindingRecheck Retrial::replay(const Finding& finding, const FindingOrigin& origin,
                               std::size_t mostInputs) const
{
    try {
        return replayOrThrow(finding, origin, mostInputs);
    } catch (const Error& error) {
        m_job.report(progress::Note{verbatim(error.transcript().output)});
        return {RecheckOutcome::NotRun, error.message()};
    }
}

FindingRecheck Retrial::replayOrThrow(const Finding& finding, const FindingOrigin& origin,
                                      std::size_t mostInputs) const
{
    const std::vector<std::string> inputs = keptInputsOf(finding, mostInputs);
    if (inputs.empty())
        return {RecheckOutcome::NotRun, text::followOnlyLogs(labelOf(finding.id))};
    TriageSubject subject(origin, m_backends, cacheFolder(), m_workers);
    const SubjectProgram& program = subject.program(m_job);
    CrashNamer namer(*subject.backends().toolchain, program.program, subject.emitted());
    const auto session = subject.backends().replayer->open(subject.replayTarget(program));
    const IgnoredFrames ignored = m_store->ignoredFrames();
    const int runsEach = runsEachFor(finding);

    std::optional<CrashRecord> other;
    for (const std::string& kept : inputs) {
        const std::string input = readBytes(m_store->folder() / kept);
        for (int run = 0; run < runsEach; ++run) {
            const Replayed replayed =
                session->run(input, {Seconds(origin.knobs.timeoutSeconds)}, m_job.stop);
            for (CrashRecord& crash : namer.recordsOf(replayed.reports, m_job.stop)) {
                // A fix often turns the input down, with an exception that the harness lets by.
                if (crash.faultClass == FaultClass::Exception &&
                    subject.rulings().on(crash, m_job.stop).isRefusal)
                    continue;
                if (isSameFaultInOtherSources(crash, finding.crash, ignored))
                    return {RecheckOutcome::StillFaults, text::recheckStillFaults(kept)};
                other = std::move(crash);
            }
        }
    }
    if (other)
        return {RecheckOutcome::FaultsDifferently,
                text::recheckOtherFault(other->kind, other->topFrame)};
    const bool neverReproduced = finding.judgement && finding.judgement->reproduction &&
                                 finding.judgement->reproduction->hits == 0;
    if (neverReproduced)
        return {RecheckOutcome::NotRun, text::recheckNeverReproduced()};
    return {RecheckOutcome::Fixed, text::recheckClean(inputs.size(), runsEach)};
}

std::vector<std::string> commandOn(const std::string& verb, const std::vector<FindingId>& ids,
                                   const RunOptions& options)
{
    std::vector<std::string> words{"assay", verb};
    std::ranges::transform(ids, std::back_inserter(words),
                           [](FindingId id) { return labelOf(id); });
    words.insert(words.end(), {"-o", options.project});
    return words;
}

} // namespace assay
