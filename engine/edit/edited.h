// The editor's operations are pure functions from plan to plan. One that names something no
// longer there changes nothing; only those that say so throw.
#pragma once

#include "model/plan/edit.h"

namespace assay {

// The result of an operation that makes something, which the editor then selects.
struct Edited {
    Plan plan;
    Place made; // the whole plan, if nothing was made
};

} // namespace assay
