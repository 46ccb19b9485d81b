// Where tests find the source tree, and the optional folder of shared cases beside it.
#pragma once

#include "model/file/files.h"

#include <optional>

namespace assay::test {

Path checkout();

// A path under ../shared. If it is absent, prints that the caller is skipped and gives none.
std::optional<Path> sharedMaterial(const Path& relative);

} // namespace assay::test
