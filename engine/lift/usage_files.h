// Chooses the tests, examples and programs in a library's tree that are worth parsing.
#pragma once

#include "engine/api/library.h"

namespace assay {

// The most promising first, by the API's names in them. It takes at most 32 files of C or 6 of C++,
// of 1 MiB each and 2 MiB in all, and never one that has to do with fuzzing.
std::vector<Path> chooseUsageFiles(const Library& library);

} // namespace assay
