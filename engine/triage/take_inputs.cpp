#include "engine/triage/take_inputs.h"

#include "engine/cluster/triage_tasks.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/triage/jvm/exception_rulings.h"
#include "model/file/digest.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/triage.def"

#include <algorithm>
#include <atomic>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t batchSize = 250; // of inputs that are named and stored together
constexpr std::size_t mostTries = 16;
constexpr std::size_t runsForRetries = 1000; // shared among the inputs that did not crash
constexpr int hangSamples = 3;
constexpr Seconds hangSampleTime{0.25};
constexpr Seconds jvmHangSampleTime{0.75}; // it loads its classes first

struct TakenInput {
    FindingInput input;
    int runs = 0;
    int exitCode = 0;
    bool forked = false;
    bool crashed = false;
    bool hung = false;
    Message refusal;             // why its exception is no finding, if so
    std::vector<Report> reports; // its fault, and for a hang further samples of its stack
};

using Candidates = std::vector<TakenInput*>;

// Files of one content are one input.
std::vector<TakenInput> candidatesOf(const std::vector<Path>& files, TriageRun& run)
{
    std::vector<TakenInput> candidates;
    std::map<std::string, std::size_t> indexOf;
    for (const Path& file : files) {
        run.job.throwIfCancelled();
        try {
            const std::string bytes = readBytes(file);
            const auto [entry, isNew] = indexOf.emplace(sha256(bytes), candidates.size());
            if (isNew)
                candidates.push_back({{.sha256 = entry->first, .size = std::ssize(bytes)}});
            std::vector<std::string>& sources = candidates[entry->second].input.sources;
            if (std::ranges::count(sources, file.string()) == 0)
                sources.push_back(file);
        } catch (const Error& error) {
            if (files.size() == 1)
                throw;
            run.result.passedOver.push_back({file, error.message()});
        }
    }
    return candidates;
}

OwnedFrames ownFrames(const CrashRecord& crash)
{
    OwnedFrames frames = crash.stack;
    std::erase_if(frames, [](const OwnedFrame& each) { return each.owner == Owner::Runtime; });
    return frames;
}

// The loop is in the innermost function that every sample passes through. A sample that has none of
// the library's in common was taken before the loop began.
void narrowToLoop(CrashRecord& hang, std::span<const CrashRecord> samples)
{
    for (const CrashRecord& sample : samples) {
        const OwnedFrames mine = ownFrames(hang);
        const OwnedFrames theirs = ownFrames(sample);
        const auto parting =
            std::mismatch(mine.rbegin(), mine.rend(), theirs.rbegin(), theirs.rend(),
                          [](const OwnedFrame& left, const OwnedFrame& right) {
                              return left.frame.function == right.frame.function;
                          });
        const OwnedFrames shared(parting.first.base(), mine.end());
        if (!shared.empty() && shared.front().owner == Owner::Library) {
            hang.stack = shared;
            hang.topFrame = shared.front().frame.function;
        }
    }
}

// One go at some inputs, in one subject.
class Pass {
public:
    Pass(TriageRun& run, const FindingOrigin& origin, std::size_t tries)
        : m_run(run),
          m_subject(run.subjectFor(origin)),
          m_target(m_subject.replayTarget(run.job)),
          m_origin(m_subject.subject().recordedOrigin(run.job)),
          m_tries(tries)
    {
    }

    void take(const Candidates& all)
    {
        for (std::size_t start = 0; start < all.size(); start += batchSize) {
            const auto batch =
                std::span(all).subspan(start, std::min(batchSize, all.size() - start));
            try {
                replayAll(batch, start, all.size());
            } catch (...) {
                fileCrashed(batch);
                throw;
            }
            fileCrashed(batch);
        }
    }

private:
    void replayAll(std::span<TakenInput* const> batch, std::size_t before, std::size_t total)
    {
        std::atomic<std::size_t> next = 0;
        const auto work = [&](std::size_t /*worker*/, const std::stop_token& stop) {
            const auto session = m_subject.subject().backends().replayer->open(m_target);
            for (std::size_t index = next++; index < batch.size(); index = next++) {
                m_run.job.stage(text::triageReplaying(before + index + 1, total),
                                static_cast<double>(before + index) / static_cast<double>(total));
                replay(*batch[index], *session, stop);
            }
        };
        inParallel(std::min<std::size_t>(m_run.workers, batch.size()), m_run.workers,
                   m_run.job.stop, work);
    }

    void replay(TakenInput& candidate, ReplaySession& session, const std::stop_token& stop) const
    {
        const std::string bytes = readBytes(candidate.input.sources.front());
        const Seconds limit(m_origin.knobs.timeoutSeconds);
        Seconds spent{};
        for (std::size_t tried = 0; tried < m_tries && spent < limit; ++tried) {
            const Replayed replayed = session.run(bytes, {limit}, stop);
            ++candidate.runs;
            spent += replayed.elapsed;
            candidate.forked = candidate.forked || replayed.forked;
            candidate.exitCode = replayed.code;
            if (const Report* report = mainReport(replayed.reports)) {
                candidate.input.kept = m_run.store.keepFile(bytes);
                candidate.reports = {*report};
                if (report->faultClass() == FaultClass::Timeout)
                    sampleHang(candidate, bytes, session, stop);
                return;
            }
        }
    }

    void sampleHang(TakenInput& candidate, std::string_view bytes, ReplaySession& session,
                    const std::stop_token& stop) const
    {
        // A hang ends its JVM, and one without Jazzer starts sooner.
        ReplayTarget bare = m_target;
        bare.isBare = true;
        const auto jvm =
            isJvm(m_origin.target) ? m_subject.subject().backends().replayer->open(bare) : nullptr;
        for (int taken = 0; taken < hangSamples && m_target.feeding == Feeding::ForkServer;
             ++taken) {
            const Replayed replayed = jvm ? jvm->run(bytes, {jvmHangSampleTime, false}, stop)
                                          : session.run(bytes, {hangSampleTime, false}, stop);
            if (const Report* sample = mainReport(replayed.reports))
                candidate.reports.push_back(*sample);
        }
    }

    Message refusalIn(const CrashRecord& crash) const
    {
        if (crash.faultClass != FaultClass::Exception)
            return {};
        const ExceptionRuling ruling = m_subject.subject().rulings().on(crash, {});
        return ruling.isRefusal ? text::inputRefused(ruling.why) : Message();
    }

    // It is not stopped, so that a stop loses nothing that has run.
    void fileCrashed(std::span<TakenInput* const> batch)
    {
        std::vector<Report> reports;
        for (TakenInput* candidate : batch)
            std::ranges::move(candidate->reports, std::back_inserter(reports));
        std::vector<CrashRecord> records = m_subject.namer({}).recordsOf(reports, {});

        std::vector<CrashingInput> crashes;
        std::span<CrashRecord> rest = records;
        for (TakenInput* candidate : batch) {
            const std::size_t count = std::exchange(candidate->reports, {}).size();
            if (count == 0)
                continue;
            narrowToLoop(rest.front(), rest.subspan(1, count - 1));
            candidate->crashed = true;
            candidate->hung = rest.front().faultClass == FaultClass::Timeout;
            candidate->refusal = refusalIn(rest.front());
            if (candidate->refusal.empty())
                crashes.push_back({candidate->input, std::move(rest.front())});
            rest = rest.subspan(count);
        }
        m_run.file(m_origin, crashes);
    }

    TriageRun& m_run;
    NamedSubject& m_subject;
    ReplayTarget m_target;
    FindingOrigin m_origin;
    std::size_t m_tries;
};

Candidates notYetCrashed(std::vector<TakenInput>& candidates)
{
    Candidates left;
    for (TakenInput& candidate : candidates) {
        if (!candidate.crashed)
            left.push_back(&candidate);
    }
    return left;
}

void tryUntilTheyCrash(TriageRun& run, std::vector<TakenInput>& candidates,
                       const FindingOrigin& origin, const std::vector<FindingOrigin>& alternatives)
{
    const auto pass = [&](const FindingOrigin& in, bool again) {
        const Candidates left = notYetCrashed(candidates);
        if (left.empty())
            return;
        const std::size_t share =
            std::clamp<std::size_t>(runsForRetries / left.size(), 1, mostTries);
        Pass(run, in, again ? share : 1).take(left);
    };
    // A program that was fed the wrong way crashes on nothing, so that is ruled out first.
    const bool isProgram = origin.kind == SubjectKind::Program;
    pass(origin, false);
    if (isProgram && !alternatives.empty())
        pass(alternatives.front(), false);
    pass(origin, true);
    for (const FindingOrigin& alternative : alternatives) {
        try {
            pass(alternative, isProgram);
        } catch (const Error& error) {
            run.remark(text::triageSecondTryFailed(error.message()));
        }
    }
}

void account(TriageRun& run, const std::vector<TakenInput>& candidates, const FindingOrigin& origin)
{
    for (const TakenInput& candidate : candidates) {
        if (candidate.runs == 0)
            continue;
        run.result.inputsRun += std::ssize(candidate.input.sources);
        if (candidate.forked)
            run.remark(text::triageForked());
        Message why = candidate.refusal;
        if (!candidate.crashed)
            why = candidate.exitCode == 0 ? text::inputDidNotCrash(candidate.runs)
                                          : text::inputOnlyExited(candidate.exitCode);
        if (why.empty())
            continue;
        for (const std::string& source : candidate.input.sources)
            run.result.passedOver.push_back({source, why});
    }
    if (const auto hung = std::ranges::count_if(candidates, &TakenInput::hung); hung > 0)
        run.remark(text::triageHung(hung, origin.knobs.timeoutSeconds));
}

} // namespace

void takeInputs(TriageRun& run, const std::vector<Path>& files, const FindingOrigin& origin,
                const std::vector<FindingOrigin>& alternatives)
{
    if (run.cluster) {
        takeInputsOnCluster(run, files, origin, alternatives);
        return;
    }
    std::vector<TakenInput> candidates = candidatesOf(files, run);
    run.job.stage(text::triageBuilding(origin.name));
    try {
        tryUntilTheyCrash(run, candidates, origin, alternatives);
    } catch (const Cancelled&) {
        account(run, candidates, origin);
        throw;
    }
    account(run, candidates, origin);
}

} // namespace assay
