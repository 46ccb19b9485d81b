// Cuts a trace into the groups of calls that depend on one another.
#pragma once

#include "engine/lift/trace.h"

namespace assay::usage {

// Each has at least two calls. A loop or branch that holds a group's first call is opened, since it
// only runs over files or cases.
std::vector<Trace> sequencesOf(const Trace& trace);

} // namespace assay::usage
