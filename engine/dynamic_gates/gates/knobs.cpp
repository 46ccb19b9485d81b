// D7: records the limits and detectors in force. The certificate says what they exclude.
// They must let some input through, and leave some detector on.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/knobs_in_force.h"
#include "model/append.h"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/jvm_gates.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr Code defaultMaxLength{"D7.DEFAULT_MAX_LEN"};
constexpr Code noInput{"D7.NO_INPUT"};
constexpr Code noDetector{"D7.NO_DETECTOR"};

void judgeUse(const HarnessTrial& trial, Checked& found)
{
    const Knobs& knobs = trial.plan.knobs;
    if (knobs.maxLength > 0 && knobs.minLength > knobs.maxLength) {
        Knobs lowered = knobs;
        lowered.minLength = 0;
        found.block(noInput, {}, text::knobsNoInput(knobs.minLength, knobs.maxLength),
                    {text::knobsNoInputFix(), {edit::SetKnobs{lowered}}});
    }
    if (knobs.sanitizers.empty() && trial.profiles.empty() && !isJvm(trial.plan.target)) {
        Knobs watched = knobs;
        watched.sanitizers = Knobs().sanitizers;
        found.block(noDetector, {}, text::knobsNoDetector(),
                    {text::knobsNoDetectorFix(), {edit::SetKnobs{watched}}});
    }
}

std::vector<Measurement> nativeKnobsOf(const Knobs& knobs)
{
    return {{"malloc_limit_mb", text::measuredAllocationLimit(),
             std::int64_t{largestAllocationMb(knobs)}},
            {"sanitizers", text::measuredSanitizers(),
             fmt::to_string(fmt::join(knobs.sanitizers, ","))},
            {"detect_leaks", text::measuredLeakDetection(), detectsLeaks(knobs)},
            {"optimisation", text::measuredOptimisation(), knobs.optimisation}};
}

std::vector<Measurement> jvmKnobsOf(const Knobs& knobs)
{
    return {{"heap_mb", text::measuredJvmHeap(), std::int64_t{jvmHeapMb(knobs)}},
            {"stack_kb", text::measuredJvmStack(), std::int64_t{jvmStackKb}}};
}

} // namespace

Verdict checkKnobs(HarnessTrial& trial)
{
    const Knobs& knobs = trial.plan.knobs;
    Checked found;
    judgeUse(trial, found);
    if (found.violations.empty() && trial.inputsRun == 0)
        return NotRun{text::knobsNeverInForce()};
    if (knobs.maxLength > 0 && knobs.maxLength <= fuzzersOwnMaxLength) {
        Knobs raised = knobs;
        raised.maxLength = Knobs().maxLength;
        found.warn(defaultMaxLength, {}, text::knobsShortInputs(knobs.maxLength),
                   {text::knobsShortInputsFix(raised.maxLength), {edit::SetKnobs{raised}}});
    }
    found.evidence = {
        {"max_len", text::measuredMaxLength(), static_cast<std::int64_t>(knobs.maxLength)},
        {"min_len", text::measuredMinLength(), static_cast<std::int64_t>(knobs.minLength)},
        {"timeout_s", text::measuredTimeout(), std::int64_t{knobs.timeoutSeconds}},
        {"rss_limit_mb", text::measuredMemoryLimit(), std::int64_t{knobs.rssLimitMb}}};
    append(found.evidence, isJvm(trial.plan.target) ? jvmKnobsOf(knobs) : nativeKnobsOf(knobs));
    return found;
}

} // namespace assay
