// What follows from the facts that were read of a Java API.
#pragma once

#include "model/api/api.h"

namespace assay {

// Gives each function its overload, its role, the exceptions that are refusals, and the `close`
// that ends what it returns. `changesState` says of each whether it may set a field.
void concludeJavaContracts(Api& api, const std::vector<bool>& changesState);

// The first parameter that is text, bytes to read, a stream to read or a file; else null.
const Parameter* javaInputParameterOf(const Function& function);

} // namespace assay
