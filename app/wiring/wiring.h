// The one place where backends are given to the engine.
#pragma once

#include "engine/backends.h"

namespace assay {

Backends wireBackends();

} // namespace assay
