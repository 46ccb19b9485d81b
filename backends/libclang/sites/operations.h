// The sites that one expression is: a dangerous operation, a place for a defect, or both.
#pragma once

#include "backends/libclang/sites/places.h"

namespace assay::libclang {

struct Operations {
    std::vector<sites::Site> sites;
    std::vector<CXCursor> measures; // expressions that say where, or how far, memory is touched
};

// Of the expression itself, not of its parts.
Operations operationsOf(CXCursor expression);

} // namespace assay::libclang
