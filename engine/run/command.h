// One run of an outside program: what is asked, and how it ended.
#pragma once

#include "model/file/files.h"

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace assay {

using Seconds = std::chrono::duration<double>;

struct Limits {
    Seconds time{600};
    std::optional<std::size_t> memoryBytes;  // resident, over the whole process tree
    std::size_t outputBytes = 64 * mebibyte; // of each stream; past it the start and end are kept
};

struct Command {
    std::vector<std::string> arguments;             // the program first; no shell sees them
    std::map<std::string, std::string> environment; // set over the inherited variables
    Path workFolder;                                // empty: Assay's own
    std::string standardInput;
    Limits limits;
    std::function<void(std::string_view line)> onErrorLine; // as it comes
    bool inheritsEnvironment = true;
};

enum class Ending { Exited, Signalled, TimedOut, OutOfMemory };

struct RunResult {
    Ending ending = Ending::Exited;
    int code = 0; // the exit code or the signal
    std::string output;
    std::string errors;
    Seconds elapsed{};

    bool succeeded() const { return ending == Ending::Exited && code == 0; }
};

} // namespace assay
