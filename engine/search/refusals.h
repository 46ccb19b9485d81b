// On the JVM, an exception that escapes may only be the library's way to turn the input down.
#pragma once

#include "engine/search/judge.h"

namespace assay::search {

// None unless it is such a refusal. Its repair has the suspect catch it.
std::optional<Ruling> ruleOnRefusal(const State& state, const Charge& charge);

} // namespace assay::search
