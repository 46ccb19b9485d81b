// Near copies of an input that has a fault, of the kinds that a fuzzer is slow to make.
#pragma once

#include <string>
#include <vector>

namespace assay::patch {

// A patch that fits one input tests for its bytes, moves a limit by one, or makes a buffer larger.
// So these have a number changed a little or to an extreme, a part repeated many times, or an end
// that is cut short or long. The kinds are mixed evenly, and none is longer than `longest`.
std::vector<std::string> variantsOf(const std::string& input, std::size_t longest);

} // namespace assay::patch
