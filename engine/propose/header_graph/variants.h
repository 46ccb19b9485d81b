// The plans around one entry point: the bare call, and then with options, other constructors, and
// the calls that read or carry on from its objects.
#pragma once

#include "engine/propose/header_graph/draft.h"

namespace assay {

// Whether the fuzzer's bytes can be handed to it.
bool isEntryPoint(const Library& library, const Callable& callable);

// The statements that the input can reach through it, the calls that it sets up for included.
int weightOfEntry(const Catalogue& catalogue, const Callable& entry);

// None if its objects cannot be made. With `elaborate` off, the bare call alone.
std::vector<Plan> plansAround(const Catalogue& catalogue, const Callable& entry, bool elaborate);

} // namespace assay
