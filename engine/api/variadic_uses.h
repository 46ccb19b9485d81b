// The ways to call a library's variadic functions that its bodies and declarations show.
#pragma once

#include "engine/api/call_graph.h"
#include "engine/api/library.h"

namespace assay {

// One for each option that a body takes arguments for, and a few for each printf-like format.
// The contracts must be known.
std::vector<VariadicUse> variadicUsesOf(const Library& library, const CallGraph& graph);

} // namespace assay
