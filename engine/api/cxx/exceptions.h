// Which exceptions each function may refuse its input with.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

// Fills Function::declaredExceptions. `sources` may be empty.
void learnExceptions(HeaderReading& headers, std::vector<Definitions> sources);

} // namespace assay
