// Turns the layout's answer into the boxes and wires of the graph. All the edges of one source
// share a trunk between two columns, so that fifty uses of a resource are one line with branches,
// and no wire runs through a node.
#pragma once

#include "engine/draw/columns.h"

namespace assay {

using Wire = std::vector<Point>; // level and upright runs, from an edge's source to its user

// The first step's top left corner is the origin, whatever is added beside or below it.
struct Arrangement {
    std::vector<Box> boxes;  // one a node
    std::vector<Wire> wires; // one an edge
};

Arrangement arrange(const PlanGraph& graph, const LayoutRequest& request,
                    const std::vector<Point>& corners);

} // namespace assay
