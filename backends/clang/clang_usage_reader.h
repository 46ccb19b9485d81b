// Reads tests and examples with libclang in the assay-parse helper.
#pragma once

#include "engine/lift/usage_reader.h"

namespace assay {

class ClangUsageReader : public UsageReader {
public:
    usage::File read(const Target& target, const std::string& file,
                     const std::stop_token& stop) const override;
};

// The helper's side: it is started with this word, the file and the flags, and prints the encoding.
inline constexpr std::string_view usageRequestWord = "--usage";
std::string encodeUsage(const usage::File& file);

} // namespace assay
