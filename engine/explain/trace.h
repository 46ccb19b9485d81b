// Reads what a traced harness prints. Each line is one event, in parts that tabs divide:
//
//     EVENT SERIAL CALL TURN...    NAME    LABEL    VALUE    ...    ;
//
// EVENT is C before a call, R once it has returned, or S if its guard skipped it. SERIAL counts the
// C and S lines from 1, CALL is an index into Plan::calls(), and there is a TURN for each loop. A C
// line has three parts for each argument. An R line has them for the result, which has no name, and
// for each argument that was written through. An A line says that an attempt has caught an error.
#pragma once

#include "engine/explain/explanation.h"
#include "model/plan/plan.h"

namespace assay {

inline constexpr std::size_t maxTracedCalls = 1000; // half from each end of a longer run

// Fills in the calls alone. The middle of a long trace may be missing, and any line cut short.
Explanation readTrace(std::string_view trace, const Plan& plan);

} // namespace assay
