// The statements with which a traced harness reports its calls, as engine/explain/trace.h reads
// them.
#pragma once

#include "backends/emitters/c/expressions.h"

namespace assay::source {

// An argument, and the C that passes it.
struct Passed {
    const Argument* argument = nullptr;
    const Parameter* parameter = nullptr; // null for a variadic one
    Operand operand;
};

// An error has left the last call, and an attempt has caught it.
Block traceAbandonment();

Block traceSkip(const Plan& plan, const Step& step, const Turns& turns);
Block traceCall(const Plan& plan, const Variables& variables, const Step& step, const Turns& turns,
                const std::vector<Passed>& arguments);
Block traceReturn(const Plan& plan, const Variables& variables, const Step& step,
                  const std::vector<Passed>& arguments);

} // namespace assay::source
