#include "engine/propose/dynamic_ranking.h"

#include "engine/certify/rig.h"
#include "engine/jobs/parallel.h"
#include "model/message/texts/cli.def"

namespace assay {

Ranking dynamicRanking(const Proposal& proposal, const RunOptions& options,
                       const Backends& backends, const Job& job)
{
    if (proposal.plans.empty())
        return proposal.ranking;
    const auto project = backends.openProject(options.project, OpenMode::Existing);
    const Rig rig(proposal.target, proposal.plans.front().plan.knobs, {}, options, backends,
                  *project, job);

    std::vector<Standing> rows = proposal.ranking.rows;
    const auto gate = [&](std::size_t index, const std::stop_token& stop) {
        Standing& row = rows[index];
        if (row.blocks > 0)
            return;
        job.stage(text::cliGating(row.name),
                  static_cast<double>(index) / static_cast<double>(rows.size()));
        const Plan& plan = std::ranges::find(proposal.plans, row.id, &StoredPlan::id)->plan;
        project->saveCertificate(
            row.id,
            rig.certify(plan, {.campaignSeconds = 0, .costlyGates = false}, {stop}).certificate);
        job.report(progress::PlansStored{{row.id}});
        row = project->standing(row.id).value_or(row);
    };
    inParallel(rows.size(), workerCount(options.jobs), job.stop, gate);
    return rank(std::move(rows));
}

} // namespace assay
