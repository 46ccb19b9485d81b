// Rewrites constructs that clang drops whole when a type in them is unknown, into ones it keeps.
#pragma once

#include "backends/libclang/harness/harness_unit.h"

namespace assay::libclang {

// Marks a variable that releases what it holds at the end of its scope.
inline const std::string cleanupMark = "__attribute__((annotate(\"cleanup\")))";

// The calls that a loop over an unknown range is rewritten with.
inline const std::string eachName = "$each";
inline const std::string moreName = "$more";

// `autoptr(Thing) x` and `LIST_OF(Thing) *x`, where the macro is not defined.
void repairTypeMacros(const HarnessUnit& unit, Words& words);

// Loops over ranges, `auto` in conditions, and types as arguments. For when all names are declared.
void repairStatements(const HarnessUnit& unit, Words& words);

} // namespace assay::libclang
