// What the node of one step says, and which variables and calls it refers to.
#pragma once

#include "engine/draw/outline.h"

namespace assay {

Node nodeOf(const Plan& plan, const Step& step);
Node nodeOf(const AppEntry& entry);

} // namespace assay
