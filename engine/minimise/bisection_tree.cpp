#include "engine/minimise/bisection_tree.h"

#include "engine/draw/dot_export.h"
#include "model/message/texts/minimise.def"

#include <fmt/format.h>

namespace assay {
namespace {

std::string_view styleOf(TestState state)
{
    switch (state) {
    case TestState::Passed:
        return R"(fillcolor="#d5f0dc")";
    case TestState::Failed:
        return R"(fillcolor="#fadcdc")";
    case TestState::Running:
    case TestState::Discarded:
        break;
    }
    return R"(style=dashed color="#9aa1ad")";
}

} // namespace

void BisectionTree::update(const TreeNode& node)
{
    if (node.id > 0 && std::max(node.parent, node.source) >= node.id)
        return;
    if (node.id < m_nodes.size())
        m_nodes[node.id] = node;
    else if (node.id == m_nodes.size())
        m_nodes.push_back(node);
}

Message describe(const TreeNode& node)
{
    if (node.id == 0)
        return text::minimiseOriginal();
    return node.cut.kind == CutKind::Remove
               ? text::minimiseCutRemoves(node.cut.length, node.cut.offset)
               : text::minimiseCutZeroes(node.cut.length, node.cut.offset);
}

std::string dotOf(const BisectionTree& tree, std::string_view title)
{
    std::string dot = fmt::format("digraph minimisation {{\n"
                                  "  label=<{}> labelloc=t fontname=sans\n"
                                  "  node [shape=box style=filled fontname=sans fontsize=10]\n",
                                  escapedForLabel(title));
    for (const TreeNode& node : tree.nodes()) {
        dot += fmt::format(
            "  n{} [label=<{}<br/>{}> {}]\n", node.id, escapedForLabel(inWords(describe(node))),
            escapedForLabel(inWords(text::minimiseNodeState(node.size, wordFor(node.state)))),
            styleOf(node.state));
        if (node.id > 0)
            dot += fmt::format("  n{} -> n{}\n", node.parent, node.id);
    }
    return dot + "}\n";
}

} // namespace assay
