// The tests of one minimisation, as a tree: each follows the test whose outcome it assumed.
#pragma once

#include "engine/minimise/splice.h"
#include "model/message/message.h"
#include "model/spelling.h"

namespace assay {

// Discarded: it was started on a guess that proved wrong, or the work was stopped.
enum class TestState { Running, Passed, Failed, Discarded };
constexpr auto wordsOf(TestState)
{
    return words("running", "passed", "failed", "discarded");
}

struct TreeNode {
    std::size_t id = 0;     // in the order of starting; 0 is the original, which has no cut
    std::size_t parent = 0; // these two are smaller than its id, but for the original
    std::size_t source = 0; // the test whose input it cuts
    Cut cut;
    std::size_t size = 0; // of its input
    TestState state = TestState::Running;

    bool operator==(const TreeNode&) const = default;
};

class BisectionTree {
public:
    // Adds the next node, or replaces one. Anything else is ignored.
    void update(const TreeNode& node);

    const std::vector<TreeNode>& nodes() const { return m_nodes; }

private:
    std::vector<TreeNode> m_nodes;
};

Message describe(const TreeNode& node); // `remove 16 bytes at 32`
std::string dotOf(const BisectionTree& tree, std::string_view title);

} // namespace assay
