#include "engine/selftest/selftest.h"

#include "engine/batch/batch.h"
#include "engine/certify/certify.h"
#include "engine/doctor/doctor.h"
#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "model/message/texts/selftest.def"

namespace assay {
namespace {

// What the stages are given, and what each leaves for those after it.
struct Pipeline {
    const SelftestRequest& request;
    const Backends& backends;
    Job job;
    StoredPlan plan;
    Certificate certificate;
    std::vector<ShippedHarness> shipped;
};

struct Conclusion {
    Outcome outcome;
    Message detail;
};

Conclusion passIf(bool held, Message ifHeld, Message otherwise)
{
    return held ? Conclusion{Outcome::Pass, std::move(ifHeld)}
                : Conclusion{Outcome::Fail, std::move(otherwise)};
}

Conclusion findTools(Pipeline& pipeline)
{
    for (const ToolStatus& tool : doctor(pipeline.backends, pipeline.job).tools) {
        if (tool.required && !tool.present)
            return {Outcome::Fail, text::selftestToolMissing(tool.name, tool.package)};
    }
    return {Outcome::Pass, text::selftestToolsFound()};
}

Conclusion proposePlans(Pipeline& pipeline)
{
    const Proposal proposal = propose({pipeline.request.example, pipeline.request.options},
                                      pipeline.backends, pipeline.job);
    const auto sound = std::ranges::find_if(
        proposal.plans, [](const StoredPlan& each) { return !isBlocked(validate(each.plan)); });
    if (sound == proposal.plans.end())
        return {Outcome::Fail, text::selftestNoPlan()};
    pipeline.plan = *sound;
    return {Outcome::Pass,
            text::selftestProposed(proposal.api.functions.size(), proposal.plans.size())};
}

Conclusion reopenPlan(Pipeline& pipeline)
{
    return passIf(readPlanFile(pipeline.plan.file) == pipeline.plan.plan, text::selftestPlanKept(),
                  text::selftestPlanChanged(pipeline.plan.file));
}

Conclusion blockBrokenPlan(Pipeline& pipeline)
{
    Plan backwards = pipeline.plan.plan;
    std::ranges::reverse(backwards.body);
    return passIf(isBlocked(validate(backwards)), text::selftestBrokenBlocked(),
                  text::selftestBrokenPassed());
}

Conclusion runDynamicGates(Pipeline& pipeline)
{
    const CertifyRequest request{.plan = pipeline.plan.plan,
                                 .planId = pipeline.plan.id,
                                 .options = pipeline.request.options,
                                 .campaignSeconds = 0,
                                 .positiveControl = false};
    pipeline.certificate = certify(request, pipeline.backends, pipeline.job).stored.certificate;
    for (const Gate gate :
         {Gate::Emit, Gate::D1, Gate::D3, Gate::D5, Gate::D6, Gate::D7, Gate::D10, Gate::D11}) {
        const GateResult* result = resultOf(pipeline.certificate.gates, gate);
        if (result == nullptr || result->outcome() != Outcome::Pass) {
            return {Outcome::Fail,
                    text::selftestGateNotPassed(wordFor(gate), titleOf(gate), request.plan.name)};
        }
    }
    return {Outcome::Pass, text::selftestGatesPassed(request.plan.name)};
}

Conclusion checkSandbox(Pipeline& pipeline)
{
    if (pipeline.certificate.build && pipeline.certificate.build->sandboxed)
        return {Outcome::Pass, text::selftestSandboxed()};
    return {Outcome::NotRun, text::selftestNoSandbox()};
}

Conclusion reopenProject(Pipeline& pipeline)
{
    const auto stored =
        pipeline.backends.openProject(pipeline.request.options.project, OpenMode::Existing)
            ->certificate(pipeline.plan.id);
    return passIf(stored && stored->certificate.evidenceKey == pipeline.certificate.evidenceKey,
                  text::selftestProjectKept(), text::selftestProjectLost());
}

Conclusion shipSuite(Pipeline& pipeline)
{
    if (pipeline.request.quick)
        return {Outcome::NotRun, text::selftestQuick()};
    // The budget is far more than is used, so that a busy machine still finishes.
    const BatchRequest request{.propose = {pipeline.request.example, pipeline.request.options},
                               .budgetSeconds = 300,
                               .campaignSeconds = 4,
                               .top = 2};
    pipeline.shipped = batch(request, pipeline.backends, pipeline.job).shipped;
    return {pipeline.shipped.empty() ? Outcome::Fail : Outcome::Pass,
            text::selftestShipped(pipeline.shipped.size())};
}

Conclusion findPlantedDefect(Pipeline& pipeline)
{
    for (const ShippedHarness& harness : pipeline.shipped) {
        for (const Fault& fault : harness.faults) {
            if (!fault.harnessAtFault && !fault.input.empty())
                return {Outcome::Pass, text::selftestFound(fault.kind, fault.topFrame)};
        }
    }
    return {Outcome::Fail, text::selftestNotFound()};
}

struct Stage {
    std::string_view id;
    Sentence<0> title;
    std::string_view needs;
    Conclusion (*run)(Pipeline&);
};

constexpr std::array<Stage, 9> stages{{
    {"tools", text::selftestTools, "", findTools},
    {"propose", text::selftestPropose, "tools", proposePlans},
    {"plan_file", text::selftestPlanFile, "propose", reopenPlan},
    {"static_gates", text::selftestStaticGates, "propose", blockBrokenPlan},
    {"dynamic_gates", text::selftestDynamicGates, "propose", runDynamicGates},
    {"sandbox", text::selftestSandbox, "dynamic_gates", checkSandbox},
    {"project", text::selftestProject, "dynamic_gates", reopenProject},
    {"batch", text::selftestBatch, "dynamic_gates", shipSuite},
    {"planted_defect", text::selftestPlantedDefect, "batch", findPlantedDefect},
}};

Conclusion attempt(const Stage& stage, Pipeline& pipeline,
                   const std::vector<SelftestStage>& earlier)
{
    const auto needed = std::ranges::find(earlier, stage.needs, &SelftestStage::id);
    if (needed != earlier.end() && needed->outcome == Outcome::NotRun)
        return {Outcome::NotRun, needed->detail};
    if (needed != earlier.end() && needed->outcome != Outcome::Pass)
        return {Outcome::NotRun, text::selftestNeeds(needed->title)};
    try {
        return stage.run(pipeline);
    } catch (const Error& error) {
        return {Outcome::Fail, error.message()};
    }
}

} // namespace

int SelftestResult::count(Outcome outcome) const
{
    return static_cast<int>(std::ranges::count(stages, outcome, &SelftestStage::outcome));
}

SelftestResult selftest(const SelftestRequest& request, const Backends& backends, const Job& job)
{
    Pipeline pipeline{request, backends, {.stop = job.stop}};
    SelftestResult result;
    for (const Stage& stage : stages) {
        job.throwIfCancelled();
        job.stage(text::selftestRunning(stage.title()),
                  static_cast<double>(result.stages.size()) / stages.size());
        const auto [outcome, detail] = attempt(stage, pipeline, result.stages);
        result.stages.push_back({std::string(stage.id), stage.title(), outcome, detail});
    }
    result.toolMissing = result.stages.front().outcome != Outcome::Pass;
    return result;
}

} // namespace assay
