// Reads the end of a program that had no detector: what the C library, a shell or gdb said of it.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

// The part of a line that says why a program is about to abort.
std::optional<std::string_view> lastWordsIn(std::string_view line);

// Its stack is gdb's backtrace, or else the place that an assertion names, or else empty.
std::optional<Report> readPlainSignal(std::string_view log);

} // namespace assay::logs
