// Reads what a sanitizer's report says of the access that faulted, and of the buffer nearest to it.
#pragma once

#include "model/finding/memory_access.h"

#include <span>

namespace assay::logs {

MemoryAccess accessIn(std::span<const std::string_view> report); // its headline first

} // namespace assay::logs
