#include "engine/followup/recheck.h"

#include "engine/followup/history.h"
#include "engine/followup/other_sources.h"
#include "engine/followup/retrial.h"
#include "model/message/texts/followup.def"

namespace assay {
namespace {

constexpr std::size_t mostInputs = 32;

FindingRecheck recheck(const Retrial& retrial, const Finding& finding, const Path& root)
{
    const Path own = libraryFolderOf(finding.origin);
    if (own.empty() && !root.empty())
        return {RecheckOutcome::NotRun, text::followNoSources(labelOf(finding.id))};
    if (own.empty())
        return retrial.replay(finding, finding.origin, mostInputs);

    const Path folder = root.empty() ? own : root;
    const FindingOrigin origin = withSourcesIn(finding.origin, folder);
    FindingRecheck result =
        origin.target.sources.empty()
            ? FindingRecheck{RecheckOutcome::NotRun, text::recheckOtherLibrary(folder, own)}
            : retrial.replay(finding, origin, mostInputs);
    result.root = folder;
    return result;
}

} // namespace

std::vector<Finding> recheckFindings(const RecheckRequest& request, const Backends& backends,
                                     const Job& job)
{
    const Path root = request.root.empty() ? Path() : absolutePath(request.root);
    if (std::error_code unknown; !root.empty() && !is_directory(root, unknown))
        throw Error(ErrorKind::BadInput, text::recheckNoFolder(root));

    const Retrial retrial(request.options, backends, job);
    std::vector<Finding> findings = retrial.findings(request.findings);
    double done = 0;
    for (Finding& finding : findings) {
        job.stage(text::rechecking(labelOf(finding.id)),
                  done++ / static_cast<double>(findings.size()));
        FindingRecheck result = recheck(retrial, finding, root);
        result.at = timeNow();
        if (!result.root.empty())
            result.commit = backends.history->commitOf(result.root, job.stop);
        finding = retrial.store().update(
            finding.id, [&](Finding& stored) { stored.rechecks.push_back(result); });
    }
    return findings;
}

std::vector<std::string> commandFor(const RecheckRequest& request)
{
    std::vector<std::string> words = commandOn("recheck", request.findings, request.options);
    if (!request.root.empty())
        words.insert(words.end(), {"--root", request.root});
    return words;
}

} // namespace assay
