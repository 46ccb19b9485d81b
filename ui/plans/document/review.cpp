#include "ui/plans/document/review.h"

#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"

namespace assay::ui {

Review reviewPlan(Plan plan, const Backends& backends)
{
    Review review{std::move(plan)};
    review.gates = validate(review.plan);
    review.json = planToJson(review.plan);
    try {
        review.emitted = emitPlan(review.plan, backends);
    } catch (const EmitRefused& refusal) {
        Checked refused;
        refused.block(Code{"EMIT.REFUSED"}, refusal.place(), refusal.message(), {});
        review.gates.push_back({Gate::Emit, std::move(refused)});
    }
    return review;
}

} // namespace assay::ui
