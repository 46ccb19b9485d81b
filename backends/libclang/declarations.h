// Walks a header's declarations, and in C++ its classes, for what a caller can name.
#pragma once

#include "backends/libclang/functions.h"

namespace assay::libclang {

// What the walk leaves for its caller.
struct WalkFindings {
    std::vector<NamedConstant> constants;
    std::vector<CXCursor> functionTemplates;
    std::vector<CXCursor> classTemplates;
    std::set<std::string> instances; // that typedefs and specialisations name: `ns::Box<int>`
};

class DeclarationWalk {
public:
    DeclarationWalk(HeaderReading& reading, FunctionReader& functions, TypeReader& types,
                    bool isCxx);

    void visit(CXCursor declaration);
    const WalkFindings& findings() const { return m_findings; }

private:
    void visitClass(CXCursor definition);
    void visitFunction(CXCursor function);
    void addConstant(const NamedConstant& constant);
    void noteException(CXCursor definition);

    HeaderReading& m_reading;
    FunctionReader& m_functions;
    TypeReader& m_types;
    bool m_isCxx;
    std::set<std::string> m_constantNames;
    WalkFindings m_findings;
};

} // namespace assay::libclang
