// Tries one input on a plan, in a real build that reports each call.
#pragma once

#include "engine/backends.h"
#include "engine/explain/explanation.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"

namespace assay {

inline constexpr std::size_t maxExplainedBytes = 64 * mebibyte;

// From the plan alone, at once: nothing is built or run.
InputCut cutInput(const Plan& plan, std::string_view input);

// `input` is the bytes themselves. Builds are kept in the cache of `options.project`, so that the
// next try only runs. No gate is asked: a blocked plan shows its fault. Throws EmitRefused, and
// Error if the compiler is missing or the library or harness does not compile.
Explanation explain(const Plan& plan, std::string_view input, const RunOptions& options,
                    const Backends& backends, const Job& job);

} // namespace assay
