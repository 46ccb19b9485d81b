// The resource graph in the DOT language, for Graphviz and the tools that read it. The user's text
// stays text in it.
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

// Each violation is a note that points at its node or port.
std::string dotOf(const Plan& plan, const GateResults& results);

// For an HTML-like label, in which dot also expands backslash sequences.
std::string escapedForLabel(std::string_view words);

} // namespace assay
