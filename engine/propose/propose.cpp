#include "engine/propose/propose.h"

#include "engine/lift/lift.h"
#include "engine/program/programs.h"
#include "engine/propose/producer.h"
#include "engine/static_gates/static_gates.h"
#include "engine/target/import.h"
#include "engine/target/resolve.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

std::vector<GatedPlan> producePlans(Library& library, const ProposeRequest& request, const Job& job)
{
    std::vector<GatedPlan> gated;
    for (const Producer produce : allProducers()) {
        Production production = produce(library);
        for (ApiFunction& each : library.api.functions) {
            const auto why = production.uncallable.find(each.function.key());
            if (why != production.uncallable.end())
                each.uncallable = why->second;
        }
        for (Plan& plan : production.plans) {
            job.throwIfCancelled();
            plan.knobs.maxLength = request.maxLength;
            if (!request.platforms.empty())
                plan.platforms = request.platforms;
            GateResults results = validate(plan);
            gated.push_back({std::move(plan), std::move(results)});
        }
    }
    return gated;
}

Proposal proposeProgram(const ProposeRequest& request, const Backends& backends, const Job& job)
{
    const StoredPlan stored = storeProgram({request.target, request.options}, backends, job);
    const auto project = backends.openProject(request.options.project, OpenMode::Existing);
    return {.targetId = stored.target,
            .target = stored.plan.target,
            .plans = {stored},
            .ranking = rank(project->standings(stored.target))};
}

} // namespace

Proposal proposeFor(Library& library, const ProposeRequest& request, Project& project,
                    const Job& job)
{
    job.stage(text::proposing());
    const std::vector<GatedPlan> gated = producePlans(library, request, job);

    Proposal proposal{project.saveTarget(withAbsolutePaths(request.target), library.target),
                      library.target, library.api};
    project.saveApi(proposal.targetId, library.api);
    job.report(progress::TargetStored{proposal.targetId});

    proposal.plans = project.addPlans(proposal.targetId, gated);
    progress::PlansStored stored;
    std::ranges::transform(proposal.plans, std::back_inserter(stored.plans), &StoredPlan::id);
    job.report(stored);

    proposal.ranking = rankingOf(proposal, project);
    return proposal;
}

Ranking rankingOf(const Proposal& proposal, Project& project)
{
    std::set<PlanId> proposed;
    std::ranges::transform(proposal.plans, std::inserter(proposed, proposed.end()),
                           &StoredPlan::id);
    std::vector<Standing> standings = project.standings(proposal.targetId);
    std::erase_if(standings, [&](const Standing& row) { return !proposed.contains(row.id); });
    return rank(std::move(standings));
}

Library readForProposing(const ProposeRequest& request, const Backends& backends, const Job& job)
{
    const TargetRequest target =
        importProject(request.target, request.options.project, backends, job);
    Library library = readLibrary(target, request.options.jobs, backends, job);
    learnFromUsage(library, request.options.jobs, backends, job);
    return library;
}

Proposal propose(const ProposeRequest& request, const Backends& backends, const Job& job)
{
    if (request.target.program)
        return proposeProgram(request, backends, job);
    // Read first, so that a mistyped path leaves no empty project behind.
    Library library = readForProposing(request, backends, job);
    const auto project = backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    return proposeFor(library, request, *project, job);
}

} // namespace assay
