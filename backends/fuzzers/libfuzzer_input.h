// What one run of libFuzzer is given, whether it is linked into a program or into Jazzer.
#pragma once

#include "engine/run/fuzzer.h"

namespace assay {

// Returns their names, relative to `folder`. They sort in the order given.
std::vector<std::string> writeInputs(std::span<const std::string> inputs, const Path& folder);

// Writes the corpus and the dictionary, and returns the arguments.
std::vector<std::string> prepareFuzzing(const Knobs& knobs, const FuzzRequest& request,
                                        const Path& folder);

// That corpus, with what the run added.
std::vector<std::string> readFuzzedInputs(const Path& folder);

} // namespace assay
