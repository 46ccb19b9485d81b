#include "engine/draw/outline.h"

#include "engine/draw/step_node.h"
#include "engine/edit/references.h"
#include "model/message/texts/graph.def"

namespace assay {
namespace {

class OutlineWriter {
public:
    OutlineWriter(const Plan& plan, const Folds& folds) : m_plan(plan), m_folds(folds) {}

    Outline write()
    {
        addRawBlocks(RawPosition::Prologue, {}, 0);
        if (m_plan.appEntry)
            m_outline.nodes.push_back(nodeOf(*m_plan.appEntry));
        addSequence(m_plan.body, 0);
        addRawBlocks(RawPosition::Epilogue, {}, 0);
        settleFolds();
        return std::move(m_outline);
    }

private:
    void addSequence(const Sequence& sequence, std::size_t depth)
    {
        for (const Step& step : sequence) {
            addRawBlocks(RawPosition::Before, step.id, depth);
            const bool folded = m_folds.contains(step.id) && !childrenOf(step).empty();
            Node node = folded ? foldedNodeOf(m_plan, step) : nodeOf(m_plan, step);
            node.depth = depth;
            node.gapAbove = Position{Anchor::Before, step.id};
            m_outline.nodes.push_back(std::move(node));
            folded ? hideInside(step) : addGroup(step, depth);
            addRawBlocks(RawPosition::After, step.id, depth);
        }
    }

    void hideInside(const Step& step)
    {
        const Place fold{PlaceKind::Step, step.id};
        for (const Sequence* child : childrenOf(step)) {
            for (const Step* inner : allSteps(*child))
                m_outline.hidden.emplace(Place{PlaceKind::Step, inner->id}, fold);
        }
    }

    std::set<Place> mentionedBy(const Node& node) const
    {
        std::set<Place> places;
        for (const Reference& reference : node.references) {
            std::optional<Place> place = reference.to;
            while (place && places.insert(*place).second)
                place = sourceOf(m_plan, *place);
        }
        return places;
    }

    // A fold keeps its wires only to what is drawn for the sake of some open step.
    void settleFolds()
    {
        std::set<Place> shown;
        for (const Node& node : m_outline.nodes) {
            if (!node.folded)
                shown.merge(mentionedBy(node));
        }
        for (Node& node : m_outline.nodes) {
            if (!node.folded)
                continue;
            for (const Place& place : mentionedBy(node)) {
                if (place.kind != PlaceKind::Step && !shown.contains(place))
                    m_outline.hidden.emplace(place, node.place);
            }
            std::erase_if(node.references, [&](const Reference& reference) {
                return m_outline.hidden.contains(reference.to) || reference.to == node.place;
            });
        }
    }

    void addGroup(const Step& step, std::size_t depth)
    {
        const auto children = childrenOf(step);
        if (children.empty())
            return;
        const std::size_t group = m_outline.groups.size();
        m_outline.groups.push_back({m_outline.nodes.size() - 1});
        addSequence(*children.front(), depth + 1);
        Position lastGap{Anchor::EndOfFirstChild, step.id};
        if (children.size() > 1 && !children.back()->empty()) {
            m_outline.groups[group].otherwise = addDivider(NodeKind::Otherwise, lastGap, depth);
            m_outline.nodes.back().title = text::drawnOtherwise();
            addSequence(*children.back(), depth + 1);
            lastGap.anchor = Anchor::EndOfSecondChild;
        }
        m_outline.groups[group].end = addDivider(NodeKind::End, lastGap, depth);
    }

    std::size_t addDivider(NodeKind kind, const Position& gap, std::size_t depth)
    {
        m_outline.nodes.push_back(
            {.kind = kind, .place = {PlaceKind::Step, gap.step}, .depth = depth, .gapAbove = gap});
        return m_outline.nodes.size() - 1;
    }

    void addRawBlocks(RawPosition position, std::optional<std::string> step, std::size_t depth)
    {
        for (const RawBlock& block : m_plan.rawBlocks) {
            if (block.position != position || (step && block.step != *step))
                continue;
            m_outline.nodes.push_back({.kind = NodeKind::RawBlock,
                                       .place = {PlaceKind::RawBlock, block.id},
                                       .title = text::drawnRawBlock(block.id),
                                       .depth = depth});
        }
    }

    const Plan& m_plan;
    const Folds& m_folds;
    Outline m_outline;
};

} // namespace

Message nameOf(EdgeKind kind)
{
    constexpr std::array names{text::edgeFeeds,   text::edgeLends, text::edgeResult,
                               text::edgeCreates, text::edgeUses,  text::edgeDestroys};
    return names.at(static_cast<std::size_t>(kind))();
}

Place Node::placeOfPort(std::size_t port) const
{
    return {place.kind, place.id, ports.at(port).parameter};
}

Folds optionalStepsOf(const Plan& plan)
{
    Folds folds;
    for (const Step* step : allSteps(plan.body)) {
        if (isOptional(*step) && !childrenOf(*step).front()->empty())
            folds.insert(step->id);
    }
    return folds;
}

Outline outlineOf(const Plan& plan, const Folds& folds)
{
    return OutlineWriter(plan, folds).write();
}

} // namespace assay
