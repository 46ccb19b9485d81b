// Starts work that is to outlive the program that asked for it.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

class Detacher {
public:
    virtual ~Detacher() = default;

    // Runs `assay` with these arguments in a session of its own, adding what it prints to `log`.
    // Throws Error if it cannot start.
    virtual void startAssay(const std::vector<std::string>& arguments, const Path& log) const = 0;
};

} // namespace assay
