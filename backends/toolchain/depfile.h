// Reads the Makefile rule in which a compiler lists the files that it read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

// The rule's target must hold no colon.
std::vector<std::string> prerequisitesIn(std::string_view rule);

} // namespace assay
