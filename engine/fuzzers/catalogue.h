// The fuzzers that a campaign can name.
#pragma once

#include "engine/doctor/doctor.h"
#include "engine/fuzzers/definition.h"

#include <span>

namespace assay {

class FuzzerCatalogue {
public:
    virtual ~FuzzerCatalogue() = default;

    // Assay's own, then those of `places`: definition files, or folders of them. A later one
    // replaces its namesake. It runs nothing. A mistake is Error(BadInput), with its line.
    virtual std::vector<FuzzerDefinition> fuzzers(std::span<const std::string> places) const = 0;

    // For doctor. It throws nothing for a missing tool.
    virtual std::vector<ToolStatus> tools(const std::stop_token& stop) const = 0;
};

// By its name or an alias, in any case; null if there is none.
const FuzzerDefinition* findFuzzer(std::span<const FuzzerDefinition> fuzzers,
                                   std::string_view name);

// Throws Error(BadInput), which lists those that there are.
const FuzzerDefinition& requireFuzzer(std::span<const FuzzerDefinition> fuzzers,
                                      std::string_view name);

} // namespace assay
