// Takes a shell script apart into its simple commands, and runs nothing.
#pragma once

#include "engine/audit/bounds/lined_text.h"

#include <optional>

namespace assay::bounds {

struct ShellCommand {
    // Unquoted, and without `if`, `do` and the like. A variable that the script has set stands for
    // its last value; any other, and the output of a command, becomes `*`.
    std::vector<LinedText> words;
    LinedText input;                   // a here-document or here-string
    std::optional<std::string> output; // the file that it writes, by itself, its group or `tee`
    bool isCaptured = false;           // it stands inside $(...)
};

// A script that ends inside a quote, or nests more than 64 deep, gives what could be read.
std::vector<ShellCommand> commandsOf(const LinedText& script);

} // namespace assay::bounds
