// The words that turn on a build's sanitizers: in Assay's own builds, and in the scripts that it
// writes for others, which must see the same faults.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

// For a compile and a link alike.
std::vector<std::string> sanitizerFlags(const Flavour& flavour);

// Those, with the optimisation and with what makes a stack readable.
std::vector<std::string> scriptDetectorFlags(const Knobs& knobs);

inline constexpr std::string_view stopAtFirstReport = "-fno-sanitize-recover=all";

} // namespace assay
