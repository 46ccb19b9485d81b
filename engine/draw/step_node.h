// What the node of one step says, and which variables and calls it refers to.
#pragma once

#include "engine/draw/outline.h"

namespace assay {

Node nodeOf(const Plan& plan, const Step& step);
Node nodeOf(const AppEntry& entry);

// A container with all that is in it. An optional step is named after the call that it is for.
Node foldedNodeOf(const Plan& plan, const Step& step);

} // namespace assay
