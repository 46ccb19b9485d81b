// Turns a program's entry point into an ordinary plan of one call, and the statements around it.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// The plan must have an entry point, which it keeps.
Plan withEntryAsCall(Plan plan);

// For an entry point that no header declares.
std::string prototypeOf(const Plan& plan);

// Puts the input in a file for the call, if its channel wants one.
Block aroundEntry(const Plan& plan, Variables& variables, Block call);

} // namespace assay::source
