// Finds what the preprocessor skips in one source, and the functions that refuse a sanitizer.
#pragma once

#include "engine/detectors/unseen_code.h"

namespace assay::libclang {

UnseenCode findUnseenCode(const std::string& source, const std::vector<std::string>& flags);

} // namespace assay::libclang
