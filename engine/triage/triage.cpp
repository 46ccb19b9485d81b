#include "engine/triage/triage.h"

#include "engine/cluster/cluster.h"
#include "engine/cluster/triage_tasks.h"
#include "engine/devices/devices.h"
#include "engine/jobs/parallel.h"
#include "engine/ladder/amendments.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/input_files.h"
#include "engine/triage/judge_findings.h"
#include "engine/triage/jvm/java_harness.h"
#include "engine/triage/origins.h"
#include "engine/triage/review.h"
#include "engine/triage/take_inputs.h"
#include "engine/triage/take_logs.h"
#include "model/message/texts/triage.def"

namespace assay {
namespace {

// What the request names, checked before any project is made for it.
struct Given {
    InputFiles inputs;
    std::vector<GivenLog> logs;
    Path builtProgram;
};

Given readGiven(const TriageRequest& request)
{
    Given given;
    for (const Path& file : request.logs)
        given.logs.push_back({absolutePath(file), readText(file, maxLogBytes)});
    if (!request.pastedLog.empty())
        given.logs.push_back({{}, decodeText(request.pastedLog)});
    if (request.subject.empty()) {
        if (!request.inputs.empty())
            throw Error(ErrorKind::BadInput, text::inputsNeedSubject());
        return given;
    }
    const Path subject = absolutePath(request.subject);
    const SubjectKind kind =
        namesJavaHarness(request) ? SubjectKind::Harness : kindOfSubject(subject);
    if (kind == SubjectKind::LibFuzzer || kind == SubjectKind::Program)
        given.builtProgram = subject;
    if (request.inputs.empty() && given.logs.empty())
        throw Error(ErrorKind::BadInput, text::subjectNeedsInputs(request.subject));
    given.inputs = findInputFiles(request.inputs);
    std::erase(given.inputs.files, subject);
    return given;
}

// One plan that no longer builds does not keep the others from their triage.
void takeCampaigns(TriageRun& run, Project& project, const TriageRequest& request)
{
    const std::vector<CampaignCrashes> all = crashesOfCampaigns(project, request);
    if (all.empty())
        run.remark(text::projectHasNoCrashes(project.folder()));
    for (const CampaignCrashes& crashes : all) {
        try {
            takeInputs(run, crashes.inputs, crashes.origin,
                       alternativesTo(crashes.origin, request));
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::CannotRun || all.size() == 1)
                throw;
            run.result.passedOver.push_back({crashes.certificate, error.message()});
        }
        if (!crashes.log.empty())
            takeLog(run, {crashes.certificate, crashes.log});
    }
}

void takeGiven(TriageRun& run, const Given& given, Project& project, const TriageRequest& request)
{
    run.result.remarks = given.inputs.remarks;
    if (!given.builtProgram.empty() && !request.target.sources.empty())
        run.remark(text::triageSourcesUnused(given.builtProgram.filename()));
    if (!given.inputs.files.empty()) {
        const FindingOrigin origin = originOf(request, project, run.backends, run.job);
        takeInputs(run, given.inputs.files, origin, alternativesTo(origin, request));
    }
    for (const GivenLog& log : given.logs)
        takeLog(run, log, given.builtProgram);
    if (given.inputs.files.empty() && run.met.empty() && !run.result.passedOver.empty())
        throw Error(ErrorKind::BadInput, run.result.passedOver.front().why);
    for (const FindingId named : request.findings) {
        const FindingId id = requireFinding(run.store, named).id;
        run.met.insert(id);
        run.toJudge.insert(id);
    }
}

} // namespace

TriageResult triage(const TriageRequest& request, const Backends& backends, const Job& job,
                    const FindingsStored& stored)
{
    const Given given = readGiven(request);
    const std::string& device = request.options.device;
    const Backends there = namesCluster(device) ? backends : onDevice(device, backends, job);
    const bool bringsCrashes = !request.subject.empty() || !given.logs.empty();
    const OpenMode mode = bringsCrashes ? OpenMode::CreateIfMissing : OpenMode::Existing;
    const std::shared_ptr<Project> project = backends.openProject(request.options.project, mode);
    const std::shared_ptr<FindingStore> store = backends.openFindings(project->folder(), mode);
    if (!request.knownBugs.empty())
        importKnownBugs(*store, request.knownBugs);
    addIgnoredFrames(*store, request.ignoredFrames);

    TriageRun run(*store, there, job, project->cacheFolder(), workerCount(request.options.jobs),
                  stored);
    if (namesCluster(request.options.device))
        run.cluster = request.options;
    try {
        if (bringsCrashes || !request.findings.empty())
            takeGiven(run, given, *project, request);
        else
            takeCampaigns(run, *project, request);
        if (!request.groupOnly)
            judgeFindings(run);
        forgetTriageTasks(run);
    } catch (const Cancelled&) {
        if (run.met.empty())
            throw;
        run.result.interrupted = true;
        run.remark(text::triageInterrupted());
    }
    for (const FindingId id : run.met)
        run.result.findings.push_back(requireFinding(*store, id));
    return std::move(run.result);
}

} // namespace assay
