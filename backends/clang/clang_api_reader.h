// Reads C and C++ with libclang in the assay-parse helper, so that a file which crashes or hangs
// the parser takes nothing else with it.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

class ClangApiReader : public ApiReader {
public:
    HeaderReading readHeaders(const Target& target, const std::set<std::string>& instances,
                              const std::stop_token& stop) const override;
    SourceReading readSource(const Target& target, const std::string& source,
                             const std::stop_token& stop) const override;
};

} // namespace assay
