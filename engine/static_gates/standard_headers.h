// Tells the functions of the C and C++ libraries from those of the target.
#pragma once

#include "model/target/target.h"

namespace assay {

bool isPublicHeader(const Target& target, const std::string& header);

// Of C, C++ or POSIX.
bool isStandardHeader(const std::string& header);

} // namespace assay
