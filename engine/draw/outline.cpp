#include "engine/draw/outline.h"

#include "engine/draw/step_node.h"
#include "model/message/texts/graph.def"

namespace assay {
namespace {

class OutlineWriter {
public:
    explicit OutlineWriter(const Plan& plan) : m_plan(plan) {}

    Outline write()
    {
        addRawBlocks(RawPosition::Prologue, {}, 0);
        if (m_plan.appEntry)
            m_outline.nodes.push_back(nodeOf(*m_plan.appEntry));
        addSequence(m_plan.body, 0);
        addRawBlocks(RawPosition::Epilogue, {}, 0);
        return std::move(m_outline);
    }

private:
    void addSequence(const Sequence& sequence, std::size_t depth)
    {
        for (const Step& step : sequence) {
            addRawBlocks(RawPosition::Before, step.id, depth);
            Node node = nodeOf(m_plan, step);
            node.depth = depth;
            node.gapAbove = Position{Anchor::Before, step.id};
            m_outline.nodes.push_back(std::move(node));
            addGroup(step, depth);
            addRawBlocks(RawPosition::After, step.id, depth);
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

Outline outlineOf(const Plan& plan)
{
    return OutlineWriter(plan).write();
}

} // namespace assay
