#include "engine/draw/columns.h"

#include <cmath>
#include <limits>
#include <span>

namespace assay {
namespace {

constexpr double gap = 6;
constexpr double spread = 6; // from a variable's middle to the edges into and out of one side
constexpr double arrowRoom = 16;
constexpr double emptyGroupRoom = 16;
constexpr double widthStep = 16; // so that renaming something seldom widens its column

double roomAbove(const PlanGraph& graph, std::size_t index)
{
    const Node& node = graph.nodes[index];
    if (index >= graph.stepCount)
        return 0;
    const bool follows = index > 0 && graph.nodes[index - 1].depth == node.depth;
    if (node.kind == NodeKind::Otherwise || node.kind == NodeKind::End)
        return follows ? emptyGroupRoom : 0;
    if (node.folded)
        return follows && !graph.nodes[index - 1].folded ? arrowRoom : 0;
    return follows || !node.detail.empty() ? arrowRoom : 0;
}

// The edge that a variable stands beside: the first that creates it, or else its first from a step.
std::map<std::size_t, std::size_t> homeEdges(const PlanGraph& graph)
{
    std::map<std::size_t, std::size_t> homes;
    for (const bool creating : {true, false}) {
        for (std::size_t index = 0; index < graph.edges.size(); ++index) {
            const Edge& edge = graph.edges[index];
            const bool joinsColumns = edge.source >= graph.stepCount && edge.user < graph.stepCount;
            if (joinsColumns && (edge.kind == EdgeKind::Creates) == creating)
                homes.emplace(edge.source, index);
        }
    }
    return homes;
}

// Steps keep their order, and variables take that of their home edges, which then never cross.
// One that only starts a scratch goes just above it, and one that nothing mentions goes last.
std::vector<std::vector<std::size_t>> columnsOf(const PlanGraph& graph,
                                                const std::map<std::size_t, std::size_t>& homes)
{
    std::vector<double> rank(graph.nodes.size(), std::numeric_limits<double>::max());
    for (const auto& [variable, edge] : homes)
        rank[variable] = static_cast<double>(edge);
    for (const Edge& edge : graph.edges) {
        if (homes.contains(edge.user) && !homes.contains(edge.source))
            rank[edge.source] = std::min(rank[edge.source], rank[edge.user] - 0.5);
    }
    std::vector<std::vector<std::size_t>> columns(3);
    for (std::size_t index = 0; index < graph.nodes.size(); ++index)
        columns[static_cast<std::size_t>(columnOf(graph.nodes[index]))].push_back(index);
    for (auto& column : columns)
        std::ranges::sort(column, {},
                          [&](std::size_t node) { return std::pair(rank[node], node); });
    return columns;
}

Link linkFor(const PlanGraph& graph, const Edge& edge)
{
    const LinkEnd variable{edge.source, sourceOffset(graph, edge)};
    const LinkEnd step{edge.user, roomAbove(graph, edge.user) + userOffset(graph, edge)};
    return concernsResource(edge.kind) ? Link{step, variable} : Link{variable, step};
}

// A column that no step mentions is hung beside the first step.
void linkLooseColumns(LayoutRequest& request, const PlanGraph& graph,
                      const std::map<std::size_t, std::size_t>& homes)
{
    for (const EdgeKind kind : {EdgeKind::Feeds, EdgeKind::Uses}) {
        const auto& column = concernsResource(kind) ? request.columns[2] : request.columns[0];
        const bool linked =
            std::ranges::any_of(column, [&](std::size_t node) { return homes.contains(node); });
        if (!linked && !column.empty() && graph.stepCount > 0)
            request.links.push_back(linkFor(graph, {kind, column.front(), 0}));
    }
}

} // namespace

GraphColumn columnOf(const Node& node)
{
    if (node.kind == NodeKind::Slice || node.kind == NodeKind::Scratch ||
        node.kind == NodeKind::Stub)
        return GraphColumn::Inputs;
    return node.kind == NodeKind::Resource ? GraphColumn::Resources : GraphColumn::Steps;
}

double heightOf(const Node& node)
{
    constexpr double foot = 4;
    if (columnOf(node) != GraphColumn::Steps)
        return metrics::variable;
    if (node.kind == NodeKind::End)
        return foot;
    if (node.ports.empty())
        return metrics::header;
    return portOffset(node, node.ports.size() - 1) + metrics::port / 2 + foot / 2;
}

// Ports spread out as far as the inputs beside them need, which keeps those wires straight.
double portOffset(const Node& node, std::size_t port)
{
    double offset = metrics::header + 2 - metrics::port / 2;
    double nextInputAt = 0;
    for (const Port& each : std::span(node.ports).first(port + 1)) {
        offset += metrics::port;
        if (each.introducesInput) {
            offset = std::max(offset, nextInputAt);
            nextInputAt = offset + metrics::variable + gap;
        }
    }
    return offset;
}

double userOffset(const PlanGraph& graph, const Edge& edge)
{
    if (edge.user >= graph.stepCount)
        return metrics::variable / 2 - spread;
    return edge.port ? portOffset(graph.nodes[edge.user], *edge.port) : metrics::header / 2;
}

double sourceOffset(const PlanGraph& graph, const Edge& edge)
{
    if (edge.source < graph.stepCount)
        return metrics::header / 2;
    if (!concernsResource(edge.kind) && edge.user < graph.stepCount)
        return metrics::variable / 2;
    return metrics::variable / 2 + (edge.kind == EdgeKind::Creates ? -spread : spread);
}

LayoutRequest layoutRequestFor(const PlanGraph& graph, const std::vector<double>& widths)
{
    const auto homes = homeEdges(graph);
    LayoutRequest request{std::vector<Size>(graph.nodes.size()), columnsOf(graph, homes), {}, gap};
    for (const auto& column : request.columns) {
        double width = widthStep;
        for (const std::size_t node : column) {
            const auto depth = static_cast<double>(graph.nodes[node].depth);
            width = std::max(width, widths.at(node) + 2 * metrics::inset * depth);
        }
        for (const std::size_t node : column) {
            request.boxes[node] = {std::ceil(width / widthStep) * widthStep,
                                   roomAbove(graph, node) + heightOf(graph.nodes[node])};
        }
    }
    for (const auto& [variable, edge] : homes)
        request.links.push_back(linkFor(graph, graph.edges[edge]));
    linkLooseColumns(request, graph, homes);
    return request;
}

} // namespace assay
