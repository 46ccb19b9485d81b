// The order in which a harness cuts its input, which emitters and explanations must agree on.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// Fixed-width slices first, and each group in the plan's order.
std::vector<const Slice*> cuttingOrder(const Plan& plan);

bool isHashed(const Slice& slice);
bool isCutFromFront(const Slice& slice);

// A hashed slice with no salt, which takes the next number of one stream.
bool isDrawnInOrder(const Slice& slice);

// A slice takes as many bytes as are left, up to `most`. With fewer than `least`, no call runs.
struct Appetite {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
};
Appetite appetiteOf(const Slice& slice);

// The size below which some slice falls short, so that no call runs. Throws EmitRefused if no
// input is long enough.
std::uint64_t bytesNeededBySlices(const Plan& plan);

} // namespace assay
