// Reads a verb's arguments. CLI11 is slow to compile, so only this file's source includes it.
#pragma once

#include "app/cli/syntax/syntax.h"

namespace assay::cli {

// Unwinds a verb whose user asked for its help page.
struct HelpWanted : std::exception {
    explicit HelpWanted(Syntax syntax) : syntax(std::move(syntax)) {}

    Syntax syntax;
};

// Hands over the operands, then the flags in the syntax's order. A flag takes one value each time
// that it is given, and the last counts unless it repeats. Throws HelpWanted, or Error.
void parse(const std::string& verb, const Syntax& syntax, Words arguments);

} // namespace assay::cli
