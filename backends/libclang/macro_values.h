// What the compiler makes of a header's macros, in a second parse.
#pragma once

#include "backends/libclang/trial.h"
#include "backends/libclang/types.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {

struct PublicMacro {
    CXCursor cursor;
    std::string header;
    std::vector<Token> tokens; // its name first
};

// Adds integer constants, string constants, and the macros that compute a number from a struct.
// Returns, for each identifier that a macro comes to, the first such macro.
std::map<std::string, std::string> addMacroValues(const std::vector<PublicMacro>& macros,
                                                  Trial trial, Api& api);

} // namespace assay::libclang
