// Reads a compile_commands.json for the flags that decide what a source means.
#pragma once

#include "model/file/files.h"

#include <map>
#include <vector>

namespace assay {

using FlagsBySource = std::map<std::string, std::vector<std::string>>;

struct CompileCommands {
    // Macros, include folders (made absolute) and the language's dialect. Outputs, warnings and
    // optimisation are Assay's to set, and no flag that loads or runs a program is kept.
    FlagsBySource flags;

    // Those that exist and are not tests, examples or tools.
    std::vector<std::string> librarySources() const;
};

// `file` may also be the folder that holds it.
CompileCommands readCompileCommands(const Path& file);

// Those flags, of a compiler's command that is run in `folder`.
std::vector<std::string> meaningfulFlags(const std::vector<std::string>& command,
                                         const Path& folder);

// The -I and -D flags that most of the sources share, which is how their headers are best read.
std::vector<std::string> flagsForHeaders(const FlagsBySource& flags);

} // namespace assay
