// A plan's steps as text that a test can compare.
#pragma once

#include "engine/edit/describe.h"

namespace assay::test {

// `a loop{b} c`
inline std::string idsOf(const Sequence& sequence)
{
    std::string ids;
    for (const Step& step : sequence) {
        ids += (ids.empty() ? "" : " ") + step.id;
        for (const Sequence* child : childrenOf(step))
            ids += "{" + idsOf(*child) + "}";
    }
    return ids;
}

inline std::string lineOf(const Plan& plan, std::string_view step)
{
    return plan.step(step) ? inWords(describe(*plan.step(step))) : "no such step";
}

} // namespace assay::test
