// The behaviour of every function in a library, across calls.
#pragma once

#include "engine/api/behaviour.h"
#include "engine/api/call_graph.h"
#include "engine/jobs/job.h"

#include <map>

namespace assay {

struct Analysis {
    std::vector<Behaviour> behaviours;    // one for each of the graph's bodies, in their order
    std::set<std::string> trustedRecords; // those with a pointer that is followed with no test
    std::map<std::string, Usage, std::less<>> fields; // by record, a dot and the member
};

Analysis analyse(const CallGraph& graph, const Job& job);

} // namespace assay
