// Takes apart what `make -n -w` prints.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

struct PrintedCommand {
    Path folder; // where it would run
    std::vector<std::string> words;
};

// Each simple command. Nothing is expanded, and what stands in backquotes is dropped.
std::vector<PrintedCommand> commandsIn(std::string_view output, const Path& top);

} // namespace assay
