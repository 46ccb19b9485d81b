// Plans that hand the input to a program's own entry point.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/usage_reader.h"

namespace assay::usage {

// For each `main` among the target's sources in `files`, and then each external function in them
// that takes only a file's name, a string, or a buffer and its length. At most 16.
std::vector<Plan> appEntryPlans(const Library& library, const std::vector<File>& files);

// So that a program's `main` does not take the place of the fuzzer's.
void renameMains(Target& target, const std::vector<File>& files);

} // namespace assay::usage
