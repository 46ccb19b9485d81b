#include "engine/draw/plan_graph.h"

#include "model/message/texts/graph.def"

#include <set>

namespace assay {
namespace {

Message detailOf(const Slice& slice)
{
    const std::string kind = slice.kind.word();
    switch (slice.origin) {
    case SliceOrigin::Front:
        break;
    case SliceOrigin::Hash:
        return text::drawnHashed(kind);
    case SliceOrigin::Turn:
        return text::drawnEachTurn(kind);
    case SliceOrigin::Whole:
        return text::drawnWhole(kind);
    case SliceOrigin::Window:
        return text::drawnWindow(kind);
    case SliceOrigin::Sample:
        return text::drawnSample(kind);
    case SliceOrigin::Piece:
        return text::drawnPiece(kind);
    }
    if (slice.fixedWidth())
        return verbatim(kind);
    return slice.remainder ? text::drawnRemainder(kind) : text::drawnBounded(kind, slice.maxLength);
}

Message detailOf(const Scratch& scratch)
{
    const Message room = scratch.element.empty()
                             ? text::drawnScratchBytes(scratch.capacity)
                             : text::drawnElements(scratch.capacity, scratch.element);
    switch (scratch.kind) {
    case ScratchKind::Bytes:
        break;
    case ScratchKind::Size:
        return text::drawnScratchSize();
    case ScratchKind::Pointer:
        return text::drawnScratchPointer();
    case ScratchKind::Filled:
        return text::drawnFilled(room);
    case ScratchKind::Path:
        return text::drawnScratchPath();
    case ScratchKind::Stream:
        return text::drawnScratchStream();
    case ScratchKind::Descriptor:
        return text::drawnScratchDescriptor();
    }
    return room;
}

Node variableNode(const Place& place, Message detail, const std::string& sourceSlice = {})
{
    const NodeKind kind = place.kind == PlaceKind::Slice     ? NodeKind::Slice
                          : place.kind == PlaceKind::Scratch ? NodeKind::Scratch
                          : place.kind == PlaceKind::Stub    ? NodeKind::Stub
                                                             : NodeKind::Resource;
    Node node{kind, place, verbatim(place.id), std::move(detail)};
    if (!sourceSlice.empty())
        node.references.push_back({EdgeKind::Feeds, {PlaceKind::Slice, sourceSlice}});
    return node;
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
    const auto add = [&](Node node) {
        if (!graph.hidden.contains(node.place))
            graph.nodes.push_back(std::move(node));
    };
    for (const Slice& slice : plan.slices)
        add(variableNode({PlaceKind::Slice, slice.id}, detailOf(slice), slice.source));
    for (const Scratch& scratch : plan.scratch)
        add(scratchNode(plan, scratch));
    for (const Stub& stub : plan.stubs)
        add(variableNode({PlaceKind::Stub, stub.id}, text::drawnStub(wordFor(stub.use)),
                         stub.source));
    for (const Resource& resource : plan.resources)
        add(variableNode({PlaceKind::Resource, resource.id}, verbatim(resource.type.name)));
}

void addEdges(PlanGraph& graph)
{
    std::map<Place, std::size_t> indices; // of two with one id the first counts, as in a Plan
    for (std::size_t index = 0; index < graph.nodes.size(); ++index)
        indices.emplace(graph.nodes[index].place, index);

    for (std::size_t user = 0; user < graph.nodes.size(); ++user) {
        for (const Reference& reference : std::vector(graph.nodes[user].references)) {
            if (!indices.contains(reference.to)) {
                if (reference.to.kind == PlaceKind::Step || graph.hidden.contains(reference.to))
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

PlanGraph graphOf(const Plan& plan, const Folds& folds)
{
    Outline outline = outlineOf(plan, folds);
    const std::size_t stepCount = outline.nodes.size();
    PlanGraph graph{std::move(outline.nodes), stepCount, std::move(outline.groups)};
    graph.hidden = std::move(outline.hidden);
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
        const bool isStacked = from.folded && to.folded;
        if (from.depth == to.depth && from.kind != NodeKind::Exit && !divides && !isStacked)
            edges.emplace_back(next - 1, next);
    }
    return edges;
}

} // namespace assay
