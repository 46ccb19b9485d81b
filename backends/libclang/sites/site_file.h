// Reads a preprocessed file into its functions, their sites, and its part of the call graph.
#pragma once

#include "engine/control/site_reader.h"

namespace assay {

// With no text, which the caller has. Throws Error(BadInput) if the file has errors.
sites::Unit readSiteFile(const std::string& path, const std::vector<std::string>& flags);

} // namespace assay
