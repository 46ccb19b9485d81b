// Decides which thunks a library gets, and which headers they need.
#pragma once

#include "backends/interpreter/thunk.h"
#include "engine/interpret/interpreter.h"

namespace assay::interpreter {

std::vector<Thunk> thunksFor(const Repertoire& repertoire, Language language);
std::vector<std::string> headersFor(const Repertoire& repertoire, const Target& target);

} // namespace assay::interpreter
