// Reads the errors in the text that valgrind's memcheck prints.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

// The kinds are invalid-read, invalid-write, invalid-jump, invalid-free, mismatched-free, overlap,
// fishy-argument, uninitialised-value, memory-leak, stack-overflow and a signal's name. A signal
// that only follows from an error, and the leaks of a program that died, are left out.
std::vector<Report> readValgrindLog(std::string_view log);

} // namespace assay::logs
