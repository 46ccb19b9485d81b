#include "engine/followup/bisect.h"

#include "engine/followup/history.h"
#include "engine/followup/other_sources.h"
#include "engine/followup/retrial.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t inputsPerRevision = 4;
constexpr int mostCommitsTried = 64;

class Bisection {
public:
    Bisection(const Retrial& retrial, const Finding& finding, HistoryCopy& history, const Job& job)
        : m_retrial(retrial), m_finding(finding), m_history(history), m_job(job)
    {
    }

    FindingBisection run(const std::string& goodName, const std::string& badName)
    {
        std::string bad = m_history.commitNamed(badName).id;
        std::string good = goodName.empty() ? "" : m_history.commitNamed(goodName).id;
        if (markOf(bad) != CommitMark::Bad)
            throw Error(ErrorKind::BadInput, text::bisectBadIsNot(badName, m_account));
        if (!good.empty() && markOf(good) != CommitMark::Good)
            throw Error(ErrorKind::BadInput, text::bisectGoodIsNot(goodName, m_account));
        if (good.empty())
            good = findGood(bad);
        if (good.empty())
            return {.account = text::bisectAlwaysThere(bad)};

        auto next = m_history.startBisecting(good, bad);
        while (next && m_tried < mostCommitsTried)
            next = m_history.mark(tryCheckedOut(*next));
        return resultAmong(m_history.suspects());
    }

private:
    CommitMark markOf(const std::string& commit)
    {
        m_history.checkOut(commit);
        return tryCheckedOut(commit);
    }

    // Another fault may hide this one, so such a commit says nothing.
    CommitMark tryCheckedOut(const std::string& commit)
    {
        m_job.stage(text::bisectTrying(commit, ++m_tried));
        const FindingOrigin origin = withSourcesIn(m_finding.origin, m_history.folder());
        const FindingRecheck result = m_retrial.replay(m_finding, origin, inputsPerRevision);
        m_account = result.account;
        m_job.report(progress::Note{text::bisectTried(commit, result.account)});
        if (result.outcome == RecheckOutcome::StillFaults)
            return CommitMark::Bad;
        return result.outcome == RecheckOutcome::Fixed ? CommitMark::Good : CommitMark::Untestable;
    }

    // Steps back twice as far each time, and moves `bad` to the oldest commit seen with the fault.
    std::string findGood(std::string& bad)
    {
        const std::vector<std::string> ancestors = m_history.ancestorsOf(bad);
        for (std::size_t back = 1; back / 2 < ancestors.size(); back *= 2) {
            const std::string& commit = ancestors[std::min(back, ancestors.size()) - 1];
            const CommitMark mark = markOf(commit);
            if (mark == CommitMark::Good)
                return commit;
            if (mark == CommitMark::Bad)
                bad = commit;
        }
        return {};
    }

    FindingBisection resultAmong(std::vector<std::string> suspects)
    {
        if (suspects.size() != 1) {
            Message account = text::bisectSeveral(suspects.size());
            return {.candidates = std::move(suspects), .account = std::move(account)};
        }
        const Commit commit = m_history.commitNamed(suspects.front());
        return {.commit = commit.id,
                .subject = commit.subject,
                .author = commit.author,
                .date = commit.date,
                .account = text::bisectFound(commit.id, commit.subject)};
    }

    const Retrial& m_retrial;
    const Finding& m_finding;
    HistoryCopy& m_history;
    const Job& m_job;
    int m_tried = 0;
    Message m_account; // of the last commit that was tried
};

} // namespace

Finding bisectFinding(const BisectRequest& request, const Backends& backends, const Job& job)
{
    const Retrial retrial(request.options, backends, job);
    const Finding finding = retrial.finding(request.finding);
    const Path own = libraryFolderOf(finding.origin);
    if (own.empty())
        throw Error(ErrorKind::BadInput, text::followNoSources(labelOf(finding.id)));
    const Target& target = finding.origin.target;
    const auto isJavaSource = [](const std::string& file) { return file.ends_with(".java"); };
    if (isJvm(target) && !std::ranges::all_of(target.sources, isJavaSource))
        throw Error(ErrorKind::BadInput, text::bisectNeedsJavaSources(labelOf(finding.id)));

    const auto history = backends.history->copyOf(request.root.empty() ? own : request.root,
                                                  retrial.cacheFolder() / "scratch", job.stop);
    FindingBisection result =
        Bisection(retrial, finding, *history, job).run(request.good, request.bad);
    result.at = timeNow();
    return retrial.store().update(finding.id, [&](Finding& stored) { stored.bisection = result; });
}

std::vector<std::string> commandFor(const BisectRequest& request)
{
    std::vector<std::string> words = commandOn("bisect", {request.finding}, request.options);
    words.push_back("--bad=" + request.bad);
    if (!request.good.empty())
        words.push_back("--good=" + request.good);
    if (!request.root.empty())
        words.insert(words.end(), {"--root", request.root});
    return words;
}

} // namespace assay
