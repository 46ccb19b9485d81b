// What a function's conditions say of the numbers that it will go on with.
#pragma once

#include "backends/libclang/expressions.h"

namespace assay::libclang {

// Of an `if` statement or a conditional expression: its condition, then its one or two branches.
void addLimits(const std::vector<CXCursor>& parts, ExpressionLowering& expressions, Body& body);

} // namespace assay::libclang
