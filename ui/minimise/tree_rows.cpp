#include "ui/minimise/tree_rows.h"

#include <map>

namespace assay::ui {

std::vector<TreeRow> rowsOf(const BisectionTree& tree, std::size_t columns)
{
    std::map<std::size_t, std::vector<std::size_t>> testsOn;
    std::vector<std::size_t> sourceOfCuts; // for each test, the row that its own cuts go to
    for (const TreeNode& node : tree.nodes()) {
        const bool startsRow = node.id == 0 || node.state == TestState::Passed;
        if (node.id > 0)
            testsOn[sourceOfCuts[node.source]].push_back(node.id);
        if (startsRow)
            testsOn.try_emplace(node.id);
        sourceOfCuts.push_back(startsRow ? node.id : sourceOfCuts[node.source]);
    }

    std::vector<TreeRow> rows;
    for (const auto& [source, tests] : testsOn) {
        rows.push_back({source});
        for (const std::size_t test : tests) {
            if (rows.back().tests.size() >= columns)
                rows.push_back({source, true});
            rows.back().tests.push_back(test);
        }
    }
    return rows;
}

} // namespace assay::ui
