// Plans of the shapes that the drawings must do well on.
#pragma once

#include "model/plan/plan.h"

namespace assay::test {

// Steps parse, print, free_text and delete, on the slice `text` and resources `doc` and `printed`.
Plan printingPlan();
Plan leakedTextPlan();      // without free_text
Plan useAfterDestroyPlan(); // with delete before print

// A parser that is asked for tokens in the loop `tokens`, which two choices leave.
Plan tokenLoopPlan();

// A stream whose fields are set to a slice and to scratch, and a choice with two arms.
Plan streamPlan();

// One document that every call uses, and a string made and freed in each four calls.
Plan longPlan(int calls);

// Between parse and delete, the optional steps `maybe_N`. Each prints into `printed_N` and holds
// the optional step `deeper_N`, with the call `count_N`.
Plan widePlan(int optionalSteps);

// A parser with the stub `on_read`, which the attempt `guarded` feeds a piece at a time.
Plan feedingPlan();

// Dangling references, repeated ids, markup and very long names.
Plan wrongPlan();

} // namespace assay::test
