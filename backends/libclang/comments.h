// The comment that documents a declaration.
#pragma once

#include "backends/libclang/cursor.h"

namespace assay::libclang {

// Without comment markers. Some headers write it under the declaration, and that is found too.
std::string documentationOf(CXCursor declaration);

} // namespace assay::libclang
