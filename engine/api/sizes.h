// The queries with which a library tells how large a buffer must be.
#pragma once

#include "engine/api/library.h"

namespace assay {

// The function that tells the most that `function` can write, such as `compress_bound` for
// `compress`. A smaller capacity is allowed, but may make the call fail. Null if there is none.
const Function* boundQueryOf(const Library& library, const Function& function);

} // namespace assay
