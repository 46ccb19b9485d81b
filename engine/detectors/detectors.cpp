#include "engine/detectors/detectors.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/certify/builds.h"
#include "engine/detectors/canary.h"
#include "engine/detectors/inspection.h"
#include "engine/detectors/jvm_detectors.h"
#include "engine/detectors/profile.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/detectors.def"
#include "model/verdict/wording.h"

#include <algorithm>

namespace assay {
namespace {

// One that the knobs switch on needs no second build.
bool isProfile(Detector detector, const HarnessTrial& trial)
{
    return std::ranges::count(trial.profiles, detector) > 0 &&
           !isAskedFor(detector, trial.plan.knobs);
}

// What each says if the trial is stopped before its turn.
std::vector<DetectorCheck> unproven(const HarnessTrial& trial)
{
    std::vector<DetectorCheck> checks;
    for (const Detector detector : nativeDetectors()) {
        const bool wanted = isAskedFor(detector, trial.plan.knobs) || isProfile(detector, trial);
        checks.push_back({detector, Outcome::NotRun,
                          wanted ? text::detectorOutOfTime(wording::of(detector))
                                 : text::detectorOff(wording::of(detector))});
    }
    return checks;
}

void proveOwnDetectors(HarnessTrial& trial)
{
    const auto isOwn = [&](const DetectorCheck& check) {
        return isAskedFor(check.detector, trial.plan.knobs);
    };
    for (DetectorCheck& check : trial.detectors) {
        if (isOwn(check))
            check = tryCanary(check.detector, trial.runnable(), trial.backends, trial.job.stop);
    }

    const Inspection inspection(trial.plan, trial.built.library, trial.built.program,
                                trial.backends, trial.workers, trial.job.stop);
    LibrarySight& sight = trial.sight.emplace(inspection.sight());
    for (DetectorCheck& check : trial.detectors) {
        if (!isOwn(check))
            continue;
        inspection.judge(check, sight);
        if (check.outcome == Outcome::Pass && check.libraryInstrumented == false &&
            isBinaryLibrary(trial.plan.target))
            check.account = text::detectorAlso(check.account, text::canaryOutsideBinary());
        if (check.detector == Detector::Memory && sight.foreignCode)
            check.account =
                text::detectorAlso(check.account, text::memoryDoubtful(*sight.foreignCode));
    }
}

} // namespace

void prepareDetectors(HarnessTrial& trial)
{
    if (isJvm(trial.plan.target))
        return;
    const Job quiet{trial.job.stop};
    unseenCodeOf(trial.built.library, trial.backends, 1, quiet.stop);
    try {
        for (const Detector profile : trial.profiles) {
            if (isProfile(profile, trial))
                trial.builds.library(
                    flavourFor(profile, trial.plan.knobs, trial.backends, quiet.stop), quiet);
        }
    } catch (const Error&) {
        return; // the profile meets it again, and records it
    }
}

void checkDetectors(HarnessTrial& trial)
{
    if (isJvm(trial.plan.target))
        return checkJvmDetectors(trial);
    trial.detectors = unproven(trial);
    trial.job.stage(text::provingDetectors(trial.plan.name));
    proveOwnDetectors(trial);
    for (DetectorCheck& check : trial.detectors) {
        if (isProfile(check.detector, trial))
            check = runProfile(check.detector, trial, *trial.sight);
    }
}

} // namespace assay
