// Zip files, through libzip.
#pragma once

#include "engine/export/destination.h"

namespace assay {

// The same files always give the same bytes. There must be at least one.
std::string zipOf(const std::vector<ExportedFile>& files);

} // namespace assay
