// Finds the comparisons of one function that keep it inside its memory, and the side of each that
// weakens it when it is added to.
#pragma once

#include "backends/libclang/sites/operations.h"

#include <set>

namespace assay::libclang {

class BoundFinder {
public:
    void noteOperations(const Operations& operations);
    void noteStatement(CXCursor statement);

    // When the whole function has been noted.
    std::vector<sites::Site> bounds() const;

private:
    // `admits`: the function goes on to touch memory when the condition holds.
    void addBoundsIn(CXCursor condition, bool admits, std::vector<sites::Site>& found) const;
    bool limitsMemory(CXCursor left, CXCursor right) const;
    bool touchesMemory(CXCursor cursor) const;

    std::vector<CXCursor> m_branches;
    std::set<std::string> m_measures;   // variables and fields that say where memory is touched
    std::set<std::uint32_t> m_accesses; // the offsets of the indexings and copies
};

} // namespace assay::libclang
