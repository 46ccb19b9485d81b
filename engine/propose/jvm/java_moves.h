// The composer's moves for a library on the JVM.
#pragma once

#include "engine/propose/move_set.h"

namespace assay {

std::unique_ptr<MoveSet> javaMovesFor(const Library& library);

} // namespace assay
