// Sorts the files of a fuzzer's output folder by its definition's patterns.
#pragma once

#include "engine/fuzzers/output.h"

namespace assay {

// The plain files, to a depth of 5 and the oldest first. Links and what is hidden are left out.
std::vector<OutputFile> outputFilesIn(const Path& folder);

bool matchesPattern(const Path& file, const std::string& pattern);

// With no figures and no metrics.
FuzzerOutput sortedOutput(const OutputLayout& layout, const std::vector<OutputFile>& files);

// Fills in when each was found, and puts each list in that order.
void dateOutput(const OutputLayout& layout, FuzzerOutput& output);

} // namespace assay
