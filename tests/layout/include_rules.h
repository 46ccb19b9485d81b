// Which file may include what, as docs/architecture.md lays it down.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay::test {

// Each line of a source under `root` that breaks a rule, as `FILE:LINE: HEADER`, in order.
std::vector<std::string> wrongIncludes(const Path& root);

} // namespace assay::test
