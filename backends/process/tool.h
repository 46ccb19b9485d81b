// An outside program that Assay drives, found on the PATH under one of its names.
#pragma once

#include "engine/doctor/doctor.h"
#include "engine/run/command.h"

#include <stop_token>

namespace assay {

struct Tool {
    std::vector<std::string> names; // the preferred one first
    std::string package;            // Debian's

    std::optional<Path> find() const;
    Path require() const; // throws Error(CannotRun), naming the package

    // The line of `--version` that has the number; empty if the program does not work.
    std::string version(const std::stop_token& stop) const;

    ToolStatus status(std::string name, bool required, Message costIfAbsent,
                      const std::stop_token& stop) const;
};

} // namespace assay
