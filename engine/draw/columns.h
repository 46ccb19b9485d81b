// What the layout is asked for: slices, scratch and stubs on the left, the steps in their order in
// the middle and resources on the right, each variable level with the port that it belongs to. The
// plan alone fixes the order in each column, so that an edit moves only what it must.
#pragma once

#include "engine/draw/graph_layout.h"
#include "engine/draw/plan_graph.h"

namespace assay {

namespace metrics {
inline constexpr double header = 26;
inline constexpr double port = 18;
inline constexpr double variable = 36;
inline constexpr double inset = 10; // of a group's steps, on either side
} // namespace metrics

enum class GraphColumn { Inputs, Steps, Resources };

GraphColumn columnOf(const Node& node);
double heightOf(const Node& node);

// Down from the top of its node, where an edge meets a port or each of its ends.
double portOffset(const Node& node, std::size_t port);
double userOffset(const PlanGraph& graph, const Edge& edge);
double sourceOffset(const PlanGraph& graph, const Edge& edge);

// One box a node, which includes the room above a step for the arrow into it. `widths` are the
// least that each node needs; a box is as wide as its column.
LayoutRequest layoutRequestFor(const PlanGraph& graph, const std::vector<double>& widths);

} // namespace assay
