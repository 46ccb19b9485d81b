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

// Dangling references, repeated ids, markup and very long names.
Plan wrongPlan();

} // namespace assay::test
