// The stack and the heap that a harness has on the JVM. Triage measures exhaustion against them.
#pragma once

#include "model/plan/knobs.h"

#include <algorithm>

namespace assay {

inline constexpr int jvmStackKb = 1024; // HotSpot's own default on x86-64

// The rest of the limit on memory is left for the JVM itself.
inline int jvmHeapMb(const Knobs& knobs)
{
    constexpr int smallestHeapMb = 32;
    const int limit = knobs.rssLimitMb > 0 ? knobs.rssLimitMb : Knobs().rssLimitMb;
    return std::max(smallestHeapMb, limit / 2);
}

} // namespace assay
