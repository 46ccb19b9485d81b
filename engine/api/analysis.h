// The behaviour of every function in a library, across calls.
#pragma once

#include "engine/api/behaviour.h"
#include "engine/api/call_graph.h"
#include "engine/jobs/job.h"

namespace assay {

// One for each of the graph's bodies, in their order.
std::vector<Behaviour> analyse(const CallGraph& graph, const Job& job);

} // namespace assay
