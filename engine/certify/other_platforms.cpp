#include "engine/certify/other_platforms.h"

#include "engine/certify/rig.h"
#include "engine/dynamic_gates/trial.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/jvm_platforms.h"
#include "engine/platforms/platform_build.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/platforms.def"

namespace assay {

PlatformRuns runOnOtherPlatforms(const HarnessTrial& trial, const CertifyOptions& options,
                                 Project& project)
{
    const Plan& plan = trial.plan;
    PlatformChoice own = choiceOf(*trial.backends.device);
    own.id = platformOf(plan.target, *trial.backends.device);
    const std::vector<PlatformChoice> others = platformsBeside(own, plan, options.platforms);
    if (isJvm(plan.target)) {
        PlatformRuns none;
        for (const PlatformChoice& choice : others)
            none.runs.push_back(runNotMade(choice, whyNoJavaOn(choice)));
        return none;
    }
    const auto noneBecause = [&](const Message& reason) {
        PlatformRuns made;
        for (const PlatformChoice& choice : others)
            made.runs.push_back(runNotMade(choice, reason));
        return made;
    };
    if (others.empty() || !options.costlyGates)
        return noneBecause(text::platformNotYet());
    if (trial.corpus().empty())
        return noneBecause(text::platformNoInputs());
    try {
        const SourceFile harness =
            options.authored != nullptr
                ? trial.built.emitted.harness
                : emitterFor(plan, trial.backends).emitTraced(plan).emitted.harness;
        PlatformRuns made = runOnPlatforms({plan, harness, trial.corpus(), others, options.workers},
                                           trial.backends, project, trial.job);
        made.runs.erase(made.runs.begin());
        return made;
    } catch (const Cancelled&) {
        if (trial.deadline.wasCancelled())
            throw;
        return noneBecause(text::gateOutOfTime());
    } catch (const Error& error) {
        return noneBecause(error.message());
    }
}

} // namespace assay
