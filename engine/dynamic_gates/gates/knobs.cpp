// D7: records the limits and detectors in force. The certificate says what they exclude.
#include "engine/dynamic_gates/dynamic_gates.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/dynamic_gates.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr Code defaultMaxLength{"D7.DEFAULT_MAX_LEN"};

} // namespace

Verdict checkKnobs(HarnessTrial& trial)
{
    const Knobs& knobs = trial.plan.knobs;
    Checked found;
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
        {"rss_limit_mb", text::measuredMemoryLimit(), std::int64_t{knobs.rssLimitMb}},
        {"malloc_limit_mb", text::measuredAllocationLimit(),
         std::int64_t{largestAllocationMb(knobs)}},
        {"sanitizers", text::measuredSanitizers(),
         fmt::to_string(fmt::join(knobs.sanitizers, ","))},
        {"detect_leaks", text::measuredLeakDetection(), detectsLeaks(knobs)},
        {"optimisation", text::measuredOptimisation(), knobs.optimisation}};
    return found;
}

} // namespace assay
