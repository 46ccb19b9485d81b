// Reads the hs_err log that HotSpot writes when a signal in native code ends it.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

// A native report: its kind is the signal's, and its stack has the native frames and then the Java
// ones that called them. The few lines that HotSpot prints beside the log give the top frame alone.
std::optional<Report> readJvmCrashLog(std::string_view text);

} // namespace assay::logs
