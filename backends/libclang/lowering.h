// Reduces a definition to the operations of engine/api/body.h.
#pragma once

#include "backends/libclang/cursor.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {

// Adds a function's body, and notes the functions whose address it or a global's initialiser takes.
// A class stands for its members, and any other declaration is passed over. `withAbstract` gives a
// pure virtual method a body that calls its overriders, for when those are read too.
void lowerDefinition(CXCursor declaration, Definitions& definitions, bool withAbstract);

} // namespace assay::libclang
