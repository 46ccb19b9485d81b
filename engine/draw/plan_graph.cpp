#include "engine/draw/plan_graph.h"

#include "model/message/texts/graph.def"

#include <set>

namespace assay {
namespace {

Message detailOf(const Slice& slice)
{
    const std::string kind = slice.kind.word();
    if (slice.fixedWidth())
        return slice.origin == SliceOrigin::Hash ? text::drawnHashed(kind) : verbatim(kind);
    return slice.remainder ? text::drawnRemainder(kind) : text::drawnBounded(kind, slice.maxLength);
}

Message detailOf(const Scratch& scratch)
{
    if (scratch.kind == ScratchKind::Bytes)
        return text::drawnScratchBytes(scratch.capacity);
    return scratch.kind == ScratchKind::Size ? text::drawnScratchSize()
                                             : text::drawnScratchPointer();
}

Node variableNode(const Place& place, Message detail)
{
    const NodeKind kind = place.kind == PlaceKind::Slice     ? NodeKind::Slice
                          : place.kind == PlaceKind::Scratch ? NodeKind::Scratch
                                                             : NodeKind::Resource;
    return {kind, place, verbatim(place.id), std::move(detail)};
}

Node scratchNode(const Plan& plan, const Scratch& scratch)
{
    Node node = variableNode({PlaceKind::Scratch, scratch.id}, detailOf(scratch));
    if (plan.scratchNamed(scratch.startsFrom) && !plan.slice(scratch.startsFrom))
        node.references.push_back({EdgeKind::Lends, {PlaceKind::Scratch, scratch.startsFrom}});
    else if (!scratch.startsFrom.empty())
        node.references.push_back({EdgeKind::Feeds, {PlaceKind::Slice, scratch.startsFrom}});
    return node;
}

void addVariables(PlanGraph& graph, const Plan& plan)
{
    for (const Slice& slice : plan.slices)
        graph.nodes.push_back(variableNode({PlaceKind::Slice, slice.id}, detailOf(slice)));
    for (const Scratch& scratch : plan.scratch)
        graph.nodes.push_back(scratchNode(plan, scratch));
    for (const Resource& resource : plan.resources) {
        graph.nodes.push_back(
            variableNode({PlaceKind::Resource, resource.id}, verbatim(resource.type.name)));
    }
}

void addEdges(PlanGraph& graph)
{
    std::map<Place, std::size_t> indices; // of two with one id the first counts, as in a Plan
    for (std::size_t index = 0; index < graph.nodes.size(); ++index)
        indices.emplace(graph.nodes[index].place, index);

    for (std::size_t user = 0; user < graph.nodes.size(); ++user) {
        for (const Reference& reference : std::vector(graph.nodes[user].references)) {
            if (!indices.contains(reference.to)) {
                if (reference.to.kind == PlaceKind::Step)
                    continue;
                indices.emplace(reference.to, graph.nodes.size());
                graph.nodes.push_back(variableNode(reference.to, text::drawnUndeclared()));
                graph.nodes.back().undeclared = true;
            }
            graph.edges.push_back({reference.kind, indices[reference.to], user, reference.port});
        }
    }
    std::ranges::sort(graph.edges, {}, [](const Edge& edge) {
        return std::tuple(edge.user, edge.port, edge.source);
    });
}

void markIntroductions(PlanGraph& graph)
{
    std::set<std::size_t> seen;
    for (const Edge& edge : graph.edges) {
        const bool isInput = edge.kind == EdgeKind::Feeds || edge.kind == EdgeKind::Lends;
        if (isInput && seen.insert(edge.source).second && edge.port)
            graph.nodes[edge.user].ports[*edge.port].introducesInput = true;
    }
}

} // namespace

Place PlanGraph::placeOf(const Edge& edge) const
{
    return edge.port ? nodes[edge.user].placeOfPort(*edge.port) : nodes[edge.user].place;
}

PlanGraph graphOf(const Plan& plan)
{
    Outline outline = outlineOf(plan);
    const std::size_t stepCount = outline.nodes.size();
    PlanGraph graph{std::move(outline.nodes), stepCount, std::move(outline.groups)};
    addVariables(graph, plan);
    addEdges(graph);
    markIntroductions(graph);
    return graph;
}

std::vector<std::pair<std::size_t, std::size_t>> orderEdges(const PlanGraph& graph)
{
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (std::size_t next = 1; next < graph.stepCount; ++next) {
        const Node& from = graph.nodes[next - 1];
        const Node& to = graph.nodes[next];
        const bool divides = to.kind == NodeKind::Otherwise || to.kind == NodeKind::End;
        if (from.depth == to.depth && from.kind != NodeKind::Exit && !divides)
            edges.emplace_back(next - 1, next);
    }
    return edges;
}

} // namespace assay
