// Rewrites a translation unit so that each site reports when it runs, and holds a defect that is
// off until it is switched on. Text is only inserted, so every line keeps its number.
#pragma once

#include "engine/control/site_map.h"

#include <span>

namespace assay {

// `stem.i` or `stem.ii`, which a compiler does not preprocess again.
SourceFile rewritten(const Path& original, const sites::Unit& unit,
                     std::span<const NumberedSite> sites);

// Compiles a unit with these sites rewritten. Throws Error(BadInput) with the compiler's words.
using CompileWith = std::function<void(std::span<const NumberedSite>)>;

// The sites that compile together, in order: all of them, after one compile, unless some do not.
// Throws as `compile` does if the unit does not compile even with none.
std::vector<NumberedSite> sitesThatCompile(std::vector<NumberedSite> sites,
                                           const CompileWith& compile);

} // namespace assay
