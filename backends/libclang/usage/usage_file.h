// Parses one test, example or program, and keeps the bodies that are its own.
#pragma once

#include "engine/lift/usage_reader.h"

namespace assay {

usage::File readUsageFile(const std::string& path, const std::vector<std::string>& flags);

} // namespace assay
