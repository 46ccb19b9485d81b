// Starts a program that stays when this one ends.
#pragma once

#include "backends/process/descriptor.h"
#include "model/file/files.h"

#include <sys/types.h>
#include <vector>

namespace assay {

// It reads `input`, if that is open, and what it prints is added to `log`. It holds none of this
// program's streams open, and Ctrl-C does not reach it. Throws Error if it cannot start.
pid_t startInOwnSession(std::vector<std::string> arguments, const Descriptor& input,
                        const Path& log);

} // namespace assay
