// The resource graph of a plan, as a value with no coordinates. Any plan has one: a variable that
// is mentioned but not declared gets a node that says so.
#pragma once

#include "engine/draw/outline.h"

namespace assay {

// From a variable, or a call whose result is read, to the node that mentions it. A Creates edge is
// drawn the other way round.
struct Edge {
    EdgeKind kind = EdgeKind::Feeds;
    std::size_t source = 0;
    std::size_t user = 0;
    std::optional<std::size_t> port; // of the user
};

struct PlanGraph {
    std::vector<Node> nodes; // the outline's, in their order, and then the variables
    std::size_t stepCount = 0;
    std::vector<Group> groups;
    std::vector<Edge> edges;       // in the order of their users and ports
    std::map<Place, Place> hidden; // as the outline has it

    Place placeOf(const Edge& edge) const;
};

PlanGraph graphOf(const Plan& plan, const Folds& folds = {});

// The edges from one step to the next in the same sequence, as the indices of their two ends.
// Folded steps stand in a stack, with none between them.
std::vector<std::pair<std::size_t, std::size_t>> orderEdges(const PlanGraph& graph);

} // namespace assay
