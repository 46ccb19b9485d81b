// The facts that a function's attributes declare.
#pragma once

#include "backends/libclang/cursor.h"
#include "model/api/function.h"

namespace assay::libclang {

void learnFromAttributes(CXCursor declaration, Function& function);

} // namespace assay::libclang
