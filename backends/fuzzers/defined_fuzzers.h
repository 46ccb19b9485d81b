// The fuzzers of definition files: those under resources/fuzzers, and the user's.
#pragma once

#include "engine/fuzzers/catalogue.h"

namespace assay {

class DefinedFuzzers : public FuzzerCatalogue {
public:
    std::vector<FuzzerDefinition> fuzzers(std::span<const std::string> places) const override;
    std::vector<ToolStatus> tools(const std::stop_token& stop) const override;
};

} // namespace assay
