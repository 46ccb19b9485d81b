// Writes the steps that move a cursor, a handle or a piece, and call nothing in the library.
#pragma once

#include "backends/emitters/c/expressions.h"

namespace assay::source {

Block writePut(const Plan& plan, Variables& variables, const Step& step, const Turns& turns);
Block writeAdvance(const Plan& plan, Variables& variables, const Step& step, const Turns& turns);

} // namespace assay::source
