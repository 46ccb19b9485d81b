#include "ui/session/job_specs.h"

#include "engine/batch/batch.h"
#include "engine/certify/certify_many.h"
#include "engine/coverage/reach.h"
#include "engine/jvm/jvm_target.h"
#include "engine/program/programs.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

#include <future>

namespace assay::ui {
namespace {

struct JobText {
    Q_DECLARE_TR_FUNCTIONS(JobText)
};

QString summaryOf(const BatchResult& result)
{
    const auto faulted = std::ranges::count_if(
        result.shipped, [](const ShippedHarness& harness) { return !harness.faults.empty(); });
    return JobText::tr("%1 shipped (%2 with faults), %3 refused, %4 redundant, %5 unmeasured")
        .arg(result.shipped.size())
        .arg(faulted)
        .arg(result.refused.size())
        .arg(result.redundant.size())
        .arg(result.unmeasured.size());
}

QString summaryOf(const ProgramResult& result)
{
    const QString verdict = lookOf(result.certificate.certificate.verdict()).label;
    const QString blocks =
        result.blocks ? QLocale().toString(qlonglong{*result.blocks}) : unmeasuredDash();
    if (!result.campaign)
        return JobText::tr("%1. Blocks: %2. Only the controls ran; see the certificate.")
            .arg(verdict, blocks);
    return JobText::tr("%1. Blocks: %2. Findings: %L3.")
        .arg(verdict, blocks)
        .arg(result.findings.size());
}

QString certifyEach(const std::vector<CertifyRequest>& requests, const Backends& backends,
                    const Job& job)
{
    std::map<CertificateVerdict, int> counts;
    bool allReused = true;
    for (const CertifyOutcome& outcome : certifyMany(requests, backends, job)) {
        if (const auto* error = std::get_if<Error>(&outcome))
            throw Error(*error); // the others' certificates are stored
        const auto& result = std::get<CertifyResult>(outcome);
        ++counts[result.stored.certificate.verdict()];
        allReused = allReused && result.reused;
    }
    QStringList parts;
    for (const auto& [verdict, count] : counts)
        parts << JobText::tr("%1: %2").arg(lookOf(verdict).label).arg(count);
    const QString summary =
        requests.size() == 1 ? lookOf(counts.begin()->first).label : parts.join(", ");
    return allReused
               ? JobText::tr("%1. Nothing has changed; Run > Certify Afresh runs the gates again.")
                     .arg(summary)
               : summary;
}

} // namespace

QString nameOf(const TargetRequest& request)
{
    if (request.name.empty() && request.program)
        return pathText(Path(request.program->path).filename());
    if (request.name.empty() && !request.projectFolder.empty())
        return pathText((Path(request.projectFolder) / "").parent_path().filename());
    if (request.name.empty() && !request.headers.empty())
        return pathText(Path(request.headers.front()).stem());
    if (request.name.empty() && isJvm(request)) {
        const auto& library = request.sources.empty() ? request.classPath : request.sources;
        return library.empty() ? QString() : pathText(Path(library.front()).stem());
    }
    return toQString(request.name);
}

JobSpec proposeJob(const ProposeRequest& request, const Backends& backends)
{
    const QString title = request.target.program ? JobText::tr("Read the program %1")
                                                 : JobText::tr("Propose plans for %1");
    return {title.arg(nameOf(request.target)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                const Proposal proposal = propose(request, backends, job);
                if (request.target.program)
                    return JobText::tr("Nothing has run yet. Run starts with its controls.");
                return JobText::tr("Functions read: %1. Plans proposed: %2.")
                    .arg(proposal.api.functions.size())
                    .arg(proposal.plans.size());
            }};
}

JobSpec batchJob(const BatchRequest& request, const Backends& backends)
{
    return {
        JobText::tr("Run a batch on %1").arg(nameOf(request.propose.target)),
        {commandFor(request)},
        [request, backends](const Job& job) { return summaryOf(batch(request, backends, job)); }};
}

JobSpec reachJob(const ReachRequest& request, const Backends& backends)
{
    const QString title = request.measure ? JobText::tr("Measure the coverage of %1")
                                          : JobText::tr("Check the reach of %1");
    return {title.arg(nameOf(request.target)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                const Share share = findReach(request, backends, job).reach.share();
                return JobText::tr("Exported functions reachable: %1 of %2.")
                    .arg(share.covered)
                    .arg(share.total);
            }};
}

JobSpec certifyJob(const std::vector<CertifyRequest>& requests, const Backends& backends)
{
    JobSpec spec;
    spec.title = requests.size() == 1
                     ? JobText::tr("Certify %1").arg(toQString(requests.front().plan.name))
                     : JobText::tr("Certify %1 plans").arg(requests.size());
    spec.commands = {commandFor(requests)};
    spec.work = [requests, backends](const Job& job) {
        return certifyEach(requests, backends, job);
    };
    return spec;
}

JobSpec programJob(const ProgramRequest& request, const Backends& backends, ProgramNews news)
{
    return {JobText::tr("Fuzz %1").arg(nameOf(request.target)),
            {commandFor(request)},
            atNormalPriority([request, backends, news = std::move(news)](const Job& job) {
                const ProgramResult result =
                    fuzzProgram(request, backends, job, news.campaignStarted);
                if (!result.campaign)
                    news.onlyControlsRan(result.plan.id);
                return summaryOf(result);
            })};
}

std::function<QString(const Job&)> atNormalPriority(const std::function<QString(const Job&)>& work)
{
    const auto handed = std::make_shared<std::promise<Job>>();
    const std::shared_future<QString> result =
        std::async(std::launch::async,
                   [work, job = handed->get_future()]() mutable { return work(job.get()); });
    return [handed, result](const Job& job) {
        handed->set_value(job);
        return result.get();
    };
}

} // namespace assay::ui
