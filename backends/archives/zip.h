// Zip files, through libzip.
#pragma once

#include "engine/export/destination.h"

namespace assay {

// The same files always give the same bytes. There must be at least one.
std::string zipOf(const std::vector<ExportedFile>& files);

// None if the zip file cannot be read, has no such file, or has a larger one.
std::optional<std::string> readFromZip(const Path& zip, const std::string& name,
                                       std::size_t maxBytes);

} // namespace assay
