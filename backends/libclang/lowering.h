// Reduces a definition to the operations of engine/api/body.h.
#pragma once

#include "backends/libclang/cursor.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {

// Adds a function's body, and notes the functions whose address it or a global's initialiser takes.
// Any other declaration is passed over.
void lowerDefinition(CXCursor declaration, Definitions& definitions);

} // namespace assay::libclang
