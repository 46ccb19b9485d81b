// Picks texts that differ from one another.
#pragma once

#include <string>
#include <vector>

namespace assay::usage {

// The positions of up to `most` texts: the first `kept` as they come, and then whichever has the
// most pairs of characters that those before it lack, for its length.
std::vector<std::size_t> variedAmong(const std::vector<std::string>& texts, std::size_t kept,
                                     std::size_t most);

} // namespace assay::usage
