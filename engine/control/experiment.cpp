#include "engine/control/experiment.h"

#include "engine/certify/builds.h"
#include "engine/control/jvm_copy.h"
#include "engine/control/mutants.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/control.def"

namespace assay {
namespace {

constexpr Seconds traceBudget{10};

// What crashed has left the corpus, but shows where the harness gets to. The rest are shuffled, so
// that a budget which runs out has seen a fair sample.
std::vector<std::string> inputsOf(const HarnessTrial& trial)
{
    const std::vector<std::string>& corpus = trial.corpus();
    std::map<std::uint64_t, std::size_t> shuffled;
    for (std::size_t index = 0; index < corpus.size(); ++index)
        shuffled[seededRank(trial.campaignRequest.seed, index)] = index;

    std::vector<std::string> inputs{""}; // the fuzzer always tries it, and never keeps it
    if (trial.campaign)
        std::ranges::copy(trial.campaign->crashingInputs, std::back_inserter(inputs));
    const std::uint64_t longest = trial.plan.knobs.maxLength;
    for (const auto& [rank, index] : shuffled)
        inputs.push_back(corpus[index].substr(0, longest > 0 ? longest : std::string::npos));
    return inputs;
}

std::vector<bool> enteredFunctions(const SiteMap& map, const SiteTrace& trace)
{
    std::vector<bool> entered(map.functions().size());
    for (SiteId id = 0; id < map.sites().size(); ++id) {
        if (trace.reached[id])
            entered[map.sites()[id].function] = true;
    }
    return entered;
}

// A library that is all headers needs no sources: its code is copied with the harness.
bool callsOnlyInlineFunctions(const Plan& plan)
{
    return !plan.appEntry && std::ranges::all_of(plan.calls(), [&](const Step* step) {
        const Function* function = plan.function(step->call()->function);
        return function != nullptr && (function->isInline || function->symbol == "free");
    });
}

} // namespace

void prepareExperiment(HarnessTrial& trial)
{
    if (!trial.control)
        trial.control = std::make_shared<ControlExperiment>();
    ControlExperiment& experiment = *trial.control;
    const bool isOnJvm = isJvm(trial.plan.target);
    if (experiment.harness || experiment.failure || (!isOnJvm && whyNoExperiment(trial)))
        return;
    try {
        experiment.harness = isOnJvm ? linkWithJvmCopy(trial)
                                     : trial.builds.controlCopies().link(
                                           trial.built.library, trial.built.emitted.harness,
                                           trial.builds.newFolder(), trial.workers, trial.job.stop);
    } catch (const Error& error) {
        experiment.failure = error;
    }
}

std::optional<Message> whyNoExperiment(const HarnessTrial& trial)
{
    if (!trial.built.library.archive && !isJvm(trial.plan.target) &&
        !callsOnlyInlineFunctions(trial.plan))
        return text::controlNoSources();
    if (trial.campaignRequest.time <= Seconds(0) && trial.campaignRequest.corpus.empty())
        return text::controlNoInputs();
    return std::nullopt;
}

const ControlHarness& plantedHarnessOf(HarnessTrial& trial)
{
    prepareExperiment(trial);
    if (trial.control->failure)
        throw Error(*trial.control->failure);
    return trial.control->harness.value();
}

const ControlExperiment& tracedExperiment(HarnessTrial& trial)
{
    const ControlHarness& harness = plantedHarnessOf(trial);
    ControlExperiment& experiment = *trial.control;
    if (experiment.trace)
        return experiment;

    const Path& file = harness.program.file;
    experiment.program.emplace(
        Runnable{*trial.backends.device, file, trial.plan.knobs, file.parent_path()},
        harness.map.sites().size());
    experiment.trace = experiment.program->trace(
        inputsOf(trial), budgetWithin(trial, traceBudget, 0.3), trial.job.stop);
    experiment.entered = enteredFunctions(harness.map, *experiment.trace);
    experiment.reachable = harness.map.reachableFunctions(experiment.entered);
    return experiment;
}

std::optional<Message> whyInconclusive(const ControlExperiment& experiment)
{
    const SiteTrace& trace = experiment.trace.value();
    if (!experiment.harness->unreadSources.empty())
        return text::sinksSourceUnread(experiment.harness->unreadSources.front());
    if (trace.inputsRun < trace.inputs)
        return text::sinksCutShort(trace.inputsRun, trace.inputs);
    if (trace.inputsFaulting == trace.inputsRun)
        return text::controlEveryInputFaults();
    return std::nullopt;
}

Seconds budgetWithin(const HarnessTrial& trial, Seconds wanted, double share)
{
    const std::optional<Seconds> left = trial.deadline.left();
    return left ? std::clamp(*left * share, Seconds(0), wanted) : wanted;
}

} // namespace assay
