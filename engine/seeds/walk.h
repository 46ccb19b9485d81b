// A bounded walk of a folder tree, in an order that does not depend on the file system.
#pragma once

#include "model/file/files.h"

#include <functional>
#include <vector>

namespace assay {

enum class Links { Follow, Skip };

// The plain files under `root`, breadth first and by name, to a depth of 8 and over at most 20,000
// entries. It leaves out what is hidden or cannot be read, and folders that `enters` refuses.
std::vector<Path> walk(const Path& root, Links links,
                       const std::function<bool(const Path& folder)>& enters);

} // namespace assay
