#include "engine/ladder/finding_trial.h"

#include "model/message/texts/ladder.def"

namespace assay {

bool FindingTrial::reproduces() const
{
    return judgement.reproduction && judgement.reproduction->hits > 0;
}

bool FindingTrial::isFlaky() const
{
    return reproduces() && judgement.reproduction->hits < judgement.reproduction->runs;
}

int FindingTrial::attempts() const
{
    if (!isFlaky())
        return 1;
    return isHang() ? judgement.reproduction->runs : mostAttempts;
}

void FindingTrial::requireReproduction() const
{
    if (reproduces())
        return;
    const FindingGateResult* first = resultOf(judgement.gates, FindingGate::F1);
    throw Error(ErrorKind::CannotRun,
                first && first->reason() ? *first->reason() : text::ladderNotReproduced());
}

std::vector<std::string_view> FindingTrial::inputs() const
{
    if (input == original)
        return {input};
    return {input, original};
}

FaultTest FindingTrial::sameFault() const
{
    return [this](const SeenFault& seen) { return rig.isSame(finding.crash, seen.crash); };
}

std::unique_ptr<ReplaySession> FindingTrial::open(const LadderBuild& build) const
{
    return rig.backends().replayer->open(build.target);
}

std::vector<SeenFault> FindingTrial::play(const LadderBuild& build, ReplaySession& session,
                                          std::string_view bytes) const
{
    const bool isLeak = finding.crash.faultClass == FaultClass::Leak;
    Replayed run = session.run(bytes, {timeLimit, isLeak}, job.stop);
    std::vector<CrashRecord> crashes = build.namer.recordsOf(run.reports, job.stop);
    std::vector<SeenFault> seen;
    seen.reserve(crashes.size());
    for (std::size_t index = 0; index < crashes.size(); ++index)
        seen.push_back(
            {std::move(crashes[index]), std::move(run.reports[index]), run.errors, run.elapsed});
    return seen;
}

FindingTrial::Search FindingTrial::seek(const LadderBuild& build,
                                        std::span<const std::string_view> candidates,
                                        const FaultTest& test) const
{
    Search search;
    const std::unique_ptr<ReplaySession> session = open(build);
    for (const std::string_view bytes : candidates) {
        bool hung = false;
        for (int attempt = 0; attempt < attempts() && !hung; ++attempt) {
            for (SeenFault& seen : play(build, *session, bytes)) {
                if (test(seen))
                    return {std::move(seen)};
                hung = seen.crash.faultClass == FaultClass::Timeout;
                search.other = std::move(seen);
            }
        }
    }
    return search;
}

Message describe(const CrashRecord& crash)
{
    return crash.topFrame.empty() ? verbatim(crash.kind)
                                  : text::ladderFaultIn(crash.kind, crash.topFrame);
}

} // namespace assay
