// Writes the start of a harness, which drops an input of the wrong size and cuts up the others.
#pragma once

#include "backends/emitters/c/scratch.h"

namespace assay::source {

// A `most` of 0 is no limit.
Block dropUnlessSized(std::uint64_t least, std::uint64_t most, const Variables& variables);

// The input must be long enough for all slices. Only those among `used` are copied.
Acquisition cutSlices(const Plan& plan, Variables& variables, const Words& used);

} // namespace assay::source
