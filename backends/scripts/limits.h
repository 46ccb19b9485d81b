// Reads resource limits as a user writes them: `RLIMIT_CPU=60`.
#pragma once

#include "backends/process/keeper.h"

#include <string>

namespace assay {

// The number may be decimal, 0x hexadecimal or 0 octal, and -1 lifts the limit. Throws
// Error(BadInput) for an unknown name, or for more than this user may set.
KernelLimit readLimit(const std::string& written);

} // namespace assay
