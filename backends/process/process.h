// The one place that starts processes.
#pragma once

#include "backends/process/keeper.h"
#include "engine/run/command.h"

#include <stop_token>

namespace assay {

// Runs it in a process group of its own, and returns only when none of that group is left. The
// group dies with Assay, too. Throws Cancelled on a stop, and Error if the program cannot start.
RunResult runProcess(const Command& command, const std::stop_token& stop);

// The file that a command starts. Throws Error if it is not on the PATH.
Path programOf(const Command& command);

// The ending and the code. Throws Error if the program could not start.
RunResult resultOf(const KeeperReport& report, const Command& command);

// The first of these names that is a program on the PATH.
std::optional<Path> findProgram(const std::vector<std::string>& names);

// A program that is installed beside the running one. Throws Error if it is not there.
Path companionProgram(const std::string& name);

} // namespace assay
