// Builds plans over Java methods for tests in a few lines.
#pragma once

#include "model/api/java_types.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

// It declares those of `functions` that the body calls, a remainder `input`, and each resource that
// a call binds.
inline Plan javaPlanOf(Target target, const std::vector<Function>& functions, Sequence body)
{
    Plan plan = PlanBuilder()
                    .target(std::move(target))
                    .input("input", SliceKind::Bytes)
                    .body(std::move(body));
    for (const Step* step : plan.calls()) {
        const Call& made = *step->call();
        const Function& called = *std::ranges::find(functions, made.function, &Function::key);
        plan.functions[called.key()] = called;
        if (!made.binds.empty() && !plan.resource(made.binds))
            plan.resources.push_back({made.binds, called.returns});
    }
    return plan;
}

} // namespace assay::test
