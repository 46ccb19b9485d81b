// What the tokens around a name that nothing declares say that it is.
#pragma once

#include "backends/libclang/harness/words.h"

namespace assay::libclang {

// The later ones outweigh the earlier.
enum class NameUse {
    Called,
    Constant,
    Variable, // it is assigned to, or its address is taken
    Array,
    Type,
    Text,       // a macro for a piece of a string literal
    Decoration, // a macro for an attribute or a calling convention
};

NameUse useAt(const Words& words, int at);

// As `g_autofree` and `_cleanup_free_` are.
bool namesCleanup(std::string_view macro);

} // namespace assay::libclang
