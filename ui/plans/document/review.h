// All that is derived from one version of a plan without a compiler. It is made off the UI thread.
#pragma once

#include "engine/emit/emitter.h"
#include "model/verdict/verdict.h"

namespace assay::ui {

struct Review {
    Plan plan;                      // the version that was judged
    GateResults gates;              // S0 to S6, and EMIT if it refused; empty until they have run
    std::optional<Emitted> emitted; // none if the emitter refused
    std::string json;
};

Review reviewPlan(Plan plan, const Backends& backends);

} // namespace assay::ui
