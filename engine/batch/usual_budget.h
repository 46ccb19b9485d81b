// How long a batch takes if the user does not say.
#pragma once

#include "engine/jobs/requests.h"
#include "engine/jvm/jvm_target.h"

namespace assay {

// On the JVM the gates alone would take half of the native budget.
inline constexpr double usualJvmBudget = 180;

inline double usualBudgetFor(const TargetRequest& target)
{
    return isJvm(target) ? usualJvmBudget : BatchRequest().budgetSeconds;
}

} // namespace assay
