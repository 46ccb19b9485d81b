// Walks the code of one function or initialiser, for what it uses and for its sites. It passes over
// what never runs: the operand of sizeof, and the dead arm of a constant condition.
#pragma once

#include "backends/libclang/sites/bounds.h"

namespace assay::libclang {

class CodeWalk {
public:
    void walk(CXCursor cursor);

    // Functions, classes and variables that are not local, other than the system's.
    const std::vector<CXCursor>& used() const { return m_used; }

    // Of functions that only a template's arguments will settle.
    const std::set<std::string>& usedNames() const { return m_usedNames; }

    const std::vector<CXCursor>& localClasses() const { return m_localClasses; }
    std::vector<sites::Site> sites() const;

private:
    void walkParts(CXCursor cursor);
    void walkVariable(CXCursor variable);
    void walkChoice(CXCursor choice);
    void walkReference(CXCursor reference);
    void noteOperationsOf(CXCursor expression);
    void use(CXCursor declaration);

    std::vector<CXCursor> m_used;
    std::set<std::string> m_usedNames;
    std::vector<CXCursor> m_localClasses;
    std::vector<sites::Site> m_sites;
    BoundFinder m_bounds;
    bool m_mustStayConstant = false;
};

} // namespace assay::libclang
