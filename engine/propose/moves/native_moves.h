// The composer's moves for a library in C or C++.
#pragma once

#include "engine/propose/move_set.h"

namespace assay {

std::unique_ptr<MoveSet> nativeMovesFor(const Library& library);

} // namespace assay
