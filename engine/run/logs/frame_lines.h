// Reads one frame of a stack as the sanitizers or gdb print it, with or without a name.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

struct PrintedFrame {
    CodeAddress address; // with no module if the line gives none
    std::optional<Frame> name;
};

bool isFrameLine(std::string_view line); // `    #3 ...`
PrintedFrame frameIn(std::string_view line);

// `file:line` or `file:line:column`.
std::optional<SourceLocation> locationIn(std::string_view text);

// `stack` is one of the report's. A frame with neither a name nor a module is left out.
void addFrame(const PrintedFrame& frame, RawStack& stack, Report& report);

std::string_view withoutIndent(std::string_view line);

} // namespace assay::logs
