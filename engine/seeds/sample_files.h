// Finds the data files that a library ships for its tests and examples.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay {

// Never source code, nor anything that a fuzzer kept because it crashed.
std::vector<Path> findSampleFiles(const Target& target);

} // namespace assay
