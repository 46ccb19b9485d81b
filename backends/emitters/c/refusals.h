// Refuses a plan that its language cannot express. What passes has only well-formed text and
// references that lead somewhere, so the rest of the emitter need not look again.
#pragma once

#include "engine/emit/emitter.h"

namespace assay::source {

// Throws EmitRefused.
void requireExpressible(const Plan& plan);

inline void require(bool holds, const Message& otherwise, const Place& place)
{
    if (!holds)
        throw EmitRefused(otherwise, place);
}

} // namespace assay::source
