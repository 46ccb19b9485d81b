// Records what a call destroys or takes over, so that the harness does not release it again.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

struct Handovers {
    Block before; // the call, which may never return
    Block after;
    Block onSuccess; // empty unless the call can be seen to fail
};

Handovers handoversOf(const Plan& plan, const Variables& variables, const Call& call);

} // namespace assay::source
