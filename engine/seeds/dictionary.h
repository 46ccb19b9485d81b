// The words that a library compares its input with, for the fuzzer to splice in.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

// From the literals in these sources and headers, in libFuzzer's syntax: one entry a line.
std::string mineDictionary(const std::vector<Path>& files);

} // namespace assay
