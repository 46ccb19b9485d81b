#include "ui/session/job_specs.h"

#include "engine/batch/batch.h"
#include "engine/certify/certify.h"
#include "engine/coverage/reach.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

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

// One of `count` equal parts of a job, whose progress is scaled to the whole.
Job partOf(const Job& job, std::size_t index, std::size_t count)
{
    return {job.stop, [&job, index, count](Progress progress) {
                auto* stage = std::get_if<progress::Stage>(&progress);
                if (stage && stage->fraction)
                    *stage->fraction = (double(index) + *stage->fraction) / double(count);
                job.report(progress);
            }};
}

QString certifyEach(const std::vector<CertifyRequest>& requests, const Backends& backends,
                    const Job& job)
{
    std::map<CertificateVerdict, int> counts;
    bool allReused = true;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const CertifyResult result =
            certify(requests[index], backends, partOf(job, index, requests.size()));
        job.report(progress::PlansStored{{result.plan}});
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
    if (request.name.empty() && !request.projectFolder.empty())
        return pathText((Path(request.projectFolder) / "").parent_path().filename());
    if (request.name.empty() && !request.headers.empty())
        return pathText(Path(request.headers.front()).stem());
    return toQString(request.name);
}

JobSpec proposeJob(const ProposeRequest& request, const Backends& backends)
{
    return {JobText::tr("Propose plans for %1").arg(nameOf(request.target)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                const Proposal proposal = propose(request, backends, job);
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
    for (const CertifyRequest& request : requests)
        spec.commands.push_back(commandFor(request));
    spec.work = [requests, backends](const Job& job) {
        return certifyEach(requests, backends, job);
    };
    return spec;
}

} // namespace assay::ui
