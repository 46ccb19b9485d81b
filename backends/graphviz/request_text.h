// Says a layout request in the DOT language. A node's name is its box's index, and no text of the
// user's is in it.
#pragma once

#include "engine/draw/graph_layout.h"

#include <string>

namespace assay {

std::string dotTextOf(const LayoutRequest& request);

} // namespace assay
