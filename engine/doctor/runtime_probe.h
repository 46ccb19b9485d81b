// Shows that the fuzzer and each sanitizer work, by having them run a program with known defects.
#pragma once

#include "engine/doctor/doctor.h"

namespace assay {

std::vector<ToolStatus> probeRuntimes(const Backends& backends, const Job& job);

} // namespace assay
