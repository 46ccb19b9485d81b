// Which arguments an object goes on pointing to after its constructor has returned.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

// Inferred where the constructor's body stores the pointer. With no body, guessed of every pointer
// or reference through which the object could write.
void learnRetainedArguments(HeaderReading& headers, const std::vector<Definitions>& sources);

} // namespace assay
