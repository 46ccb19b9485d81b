// On the JVM, an exception that escapes may only be the library's way to turn the input down.
#pragma once

#include "engine/search/judge.h"

namespace assay::search {

// None unless it is such a refusal, whose repair has the suspect catch it, or a dependency is
// missing.
std::optional<Ruling> ruleOnRefusal(const State& state, const Charge& charge);

} // namespace assay::search
