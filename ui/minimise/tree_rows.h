// Lays a tree of tests out as a staircase. Each input that passed starts a row, which holds the
// cuts that were tried on it; the one that passed starts the next.
#pragma once

#include "engine/minimise/bisection_tree.h"

namespace assay::ui {

struct TreeRow {
    std::size_t source = 0;   // the test whose input the row cuts
    bool isContinued = false; // it carries on the row above, which was full
    std::vector<std::size_t> tests;
};

// What was tried on a discarded input stays in the row that the discarded test is in.
std::vector<TreeRow> rowsOf(const BisectionTree& tree, std::size_t columns);

} // namespace assay::ui
