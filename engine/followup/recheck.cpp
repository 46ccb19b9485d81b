#include "engine/followup/recheck.h"

#include "engine/devices/devices.h"
#include "engine/followup/history.h"
#include "engine/followup/other_sources.h"
#include "engine/followup/retrial.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/devices.def"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"

namespace assay {
namespace {

constexpr std::size_t mostInputs = 32;

bool isJarFile(const Path& root)
{
    std::error_code unknown;
    return root.extension() == ".jar" && is_regular_file(root, unknown);
}

// Another release has another name, so the jar stands in for all that was under test.
FindingRecheck recheckOnJar(const Retrial& retrial, const Finding& finding, const Path& jar)
{
    if (!isJvm(finding.origin.target))
        return {RecheckOutcome::NotRun, text::recheckJarForNative(labelOf(finding.id))};
    FindingOrigin origin = finding.origin;
    origin.target.sources = {jar};
    FindingRecheck result = retrial.replay(finding, origin, mostInputs);
    result.root = jar;
    return result;
}

FindingRecheck recheck(const Retrial& retrial, const Finding& finding, const Path& root)
{
    if (isJarFile(root))
        return recheckOnJar(retrial, finding, root);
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
    if (std::error_code unknown; !root.empty() && !is_directory(root, unknown) && !isJarFile(root))
        throw Error(ErrorKind::BadInput, text::recheckNoFolder(root));

    const std::string& device = request.options.device;
    const Backends there = onDeviceOfAnyPlatform(device, backends, job);
    const Retrial retrial(request.options, there, job);
    std::vector<Finding> findings = retrial.findings(request.findings);
    double done = 0;
    for (Finding& finding : findings) {
        job.stage(text::rechecking(labelOf(finding.id)),
                  done++ / static_cast<double>(findings.size()));
        // That an input does no harm on another platform does not show a fix.
        const std::string& platform = finding.origin.platform;
        FindingRecheck result =
            isThisMachine(device) || platform == there.device->platform()
                ? recheck(retrial, finding, root)
                : FindingRecheck{RecheckOutcome::NotRun,
                                 text::deviceNotOfFinding(device, there.device->platform())};
        result.at = timeNow();
        if (!result.root.empty() && !isJarFile(result.root))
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
    if (!request.options.device.empty())
        words.insert(words.end(), {"--device", request.options.device});
    return words;
}

} // namespace assay
