// Runs Graphviz's dot in this process. Only the layout helper links it.
#pragma once

#include <string>

namespace assay {

// Takes a graph in the DOT language and gives a JSON object that maps each node's name to its
// centre, [x, y] in points with y growing upward. Throws std::runtime_error.
std::string centresByDot(const std::string& graphText);

} // namespace assay
