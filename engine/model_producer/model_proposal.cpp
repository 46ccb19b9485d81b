#include "engine/model_producer/model_proposal.h"

#include "engine/certify/builds.h"
#include "engine/dynamic_gates/emit_gate.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/model_producer/model_producer.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/language_model.def"

#include <fmt/format.h>

namespace assay {
namespace {

// Short, but with a result that is used and released, and with nothing that a model cannot write.
std::optional<Plan> exampleAmong(const Proposal& proposal)
{
    constexpr std::ptrdiff_t idealCalls = 3;
    std::vector<const Plan*> sound;
    for (const Standing& row : proposal.ranking.rows) {
        const Plan& plan = std::ranges::find(proposal.plans, row.id, &StoredPlan::id)->plan;
        if (row.blocks == 0 && plan.stubs.empty() && !plan.appEntry)
            sound.push_back(&plan);
    }
    const auto best = std::ranges::min_element(sound, {}, [](const Plan* plan) {
        return std::abs(std::ssize(allSteps(plan->body)) - idealCalls);
    });
    return best == sound.end() ? std::nullopt : std::optional(**best);
}

ReplyJudgement judgeByBuilding(const Plan& plan, Builds& builds, const Backends& backends,
                               const Job& job)
{
    const BuiltLibrary& library = builds.library(Flavour::of(plan.knobs), job);
    const Emitted emitted = emitPlan(plan, backends);
    try {
        builds.harness(library, emitted, job);
        return {};
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        return judgementOf(harnessNotBuilt(emitted, error));
    }
}

void keepAccepted(Plan& plan, Proposal& proposal, Project& project, const Job& job)
{
    const GatedPlan gated{plan, validate(plan)};
    const StoredPlan stored = project.addPlans(proposal.targetId, {&gated, 1}).at(0);
    plan = stored.plan;
    proposal.plans.push_back(stored);
    job.report(progress::PlansStored{{stored.id}});
}

} // namespace

std::vector<std::string> commandFor(const ModelProposeRequest& request)
{
    const ModelProposeRequest usual;
    std::vector<std::string> flags = modelFlagsOf(request.model);
    if (request.wanted != usual.wanted)
        flags.push_back(fmt::format("--model-plans={}", request.wanted));
    if (request.attempts != usual.attempts)
        flags.push_back(fmt::format("--model-attempts={}", request.attempts));
    std::vector<std::string> command = commandFor(request.propose);
    command.insert(std::ranges::find(command, "--"), flags.begin(), flags.end());
    return command;
}

ModelProposal proposeWithModel(const ModelProposeRequest& request, const Backends& backends,
                               const Job& job)
{
    requireUsable(request.model, backends);
    const RunOptions& options = request.propose.options;
    Library library = readForProposing(request.propose, backends, job);
    const auto project = backends.openProject(options.project, OpenMode::CreateIfMissing);
    ModelProposal result{proposeFor(library, request.propose, *project, job)};
    Proposal& proposal = result.proposal;

    ModelProducer producer(request.model, library, exampleAmong(proposal), backends, options.seed);
    producer.requireConsent({});
    const Backends own = backendsFor(backends, library.target);
    Builds builds(library.target, own, project->cacheFolder(), workerCount(options.jobs));
    const PlanJudge judge = [&](const Plan& plan) {
        return judgeByBuilding(plan, builds, own, job);
    };

    for (int accepted = 0;
         accepted < request.wanted && std::ssize(result.attempts) < request.attempts;) {
        job.stage(
            text::modelAsking(request.model.name, result.attempts.size() + 1, request.attempts),
            static_cast<double>(result.attempts.size()) / request.attempts);
        try {
            result.attempts.push_back(producer.next({}, judge, job));
        } catch (const Error& error) {
            if (result.attempts.empty())
                throw;
            result.failure = error;
            break;
        }
        ModelAttempt& attempt = result.attempts.back();
        if (attempt.plan && attempt.judgement.outcome == ReplyOutcome::Accepted) {
            keepAccepted(*attempt.plan, proposal, *project, job);
            ++accepted;
        }
    }
    proposal.ranking = rankingOf(proposal, *project);
    return result;
}

} // namespace assay
