// What the parts of a plan share while it is turned into the runtime's code.
#pragma once

#include "backends/interpreter/values.h"

namespace assay::interpreter {

struct Lowering {
    const Plan& plan;

    CodeWriter& code;
    Variables variables;
    Values values;

    Lowering(const Plan& lowered, const ThunkProgram& program, CodeWriter& writer)
        : plan(lowered),

          code(writer),
          variables(lowered, program, writer),
          values(lowered, program, variables, writer)
    {
    }
};

// In conditions.cpp. Each gives a value that is 1 or 0.
Word lowerCondition(Lowering& lowering, const Condition& condition);
Word lowerCreated(Lowering& lowering, const std::string& resource);
Word lowerSuccess(Lowering& lowering, const Operand& result, Failure failure);
Word allOf(Lowering& lowering, const std::vector<Word>& tests);

// In calls.cpp.
code_step lowerCall(Lowering& lowering, const Step& step);

// In stubs.cpp. The list of those that the plan used.
Word lowerStubs(Lowering& lowering);

// In steps.cpp.
code_step storing(Lowering& lowering, const Variable& variable, const Operand& operand,
                  const Type* type = nullptr);

// Steps are tallied in the order of allSteps. Throws EmitRefused.
code_plan lowerPlan(const Plan& plan, const ThunkProgram& program, CodeWriter& code);

} // namespace assay::interpreter
