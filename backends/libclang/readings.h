// What the assay-parse helper does: read a library's headers, or one of its sources.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

// As C++ if `-xc++` is among the flags.
HeaderReading readHeaders(const std::vector<std::string>& headers,
                          const std::vector<std::string>& flags,
                          const std::set<std::string>& instances);
SourceReading readSource(const std::string& source, const std::vector<std::string>& flags);

std::string frontEndVersion();

} // namespace assay
