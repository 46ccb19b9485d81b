// Reads what `llvm-cov export` prints.
#pragma once

#include "engine/coverage/coverage_meter.h"

namespace assay {

// None if it is not the JSON that is expected.
std::optional<std::vector<CountedFunction>> readExportedFunctions(std::string_view json);

std::map<std::string, LineCounts> readLcovLines(std::string_view lcov);

} // namespace assay
