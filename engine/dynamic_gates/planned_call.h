// One call of a plan, and the ways in which the plan may have set it up to fail.
#pragma once

#include "model/plan/plan.h"

namespace assay {

struct PlannedCall {
    const Plan& plan;
    const Step& step;
    const Call& call;
    const Function& function;

    // None unless that step is a call of a declared function.
    static std::optional<PlannedCall> at(const Plan& plan, std::string_view stepId);

    bool releases() const;

    // Whether it gets this resource beside the one that it works on, and so may have taken it over.
    bool isHandedAsItem(const std::string& resource) const;

    // Its result, or something that it fills, is the caller's and no call of the plan releases it.
    bool leavesSomethingUnreleased() const;

    // A pointer parameter that gets NULL, a handle that may be NULL, or a zeroed object.
    std::optional<std::string> parameterLeftEmpty() const;

    // An unterminated slice that it reads with no length to go by.
    std::optional<std::string> bytesWithoutLength() const;

    // Each piece of the harness's memory that it may write comes with its size, under a contract
    // that is more than a guess.
    bool isToldEveryCapacity() const;

    // It gets the size of some buffer, whatever it may make of that.
    bool isToldSomeCapacity() const;
};

} // namespace assay
