// What the assay-parse helper does: read a library's headers, or one of its sources.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

HeaderReading readHeaders(const std::vector<std::string>& headers,
                          const std::vector<std::string>& flags);
SourceReading readSource(const std::string& source, const std::vector<std::string>& flags);

std::string frontEndVersion();

} // namespace assay
