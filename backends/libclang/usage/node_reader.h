// Turns libclang's statements and expressions into nodes.
#pragma once

#include "backends/libclang/types.h"
#include "backends/libclang/usage/literals.h"
#include "engine/lift/usage_reader.h"

namespace assay::libclang {

class NodeReader {
public:
    explicit NodeReader(std::vector<Type>& types);

    // What is nested more than 100 deep is unknown.
    usage::Node read(CXCursor cursor);
    usage::Node variable(CXCursor declaration);

private:
    usage::Node statement(CXCursor cursor);
    usage::Node loop(CXCursor cursor, const std::vector<CXCursor>& children);
    usage::Node declaration(CXCursor cursor);
    usage::Node expression(CXCursor written);
    usage::Node reference(CXCursor cursor);
    usage::Node field(CXCursor cursor, const std::vector<CXCursor>& children);
    usage::Node operation(CXCursor cursor, const std::vector<CXCursor>& children);
    usage::Node call(CXCursor cursor, const std::vector<CXCursor>& children);
    usage::Node withParts(usage::Syntax syntax, const std::vector<CXCursor>& children);
    int typeOf(CXCursor cursor);

    std::vector<Type>& m_types;
    std::map<const void*, int> m_typeNumbers;
    Api m_unused;
    TypeReader m_typeReader;
    int m_depth = 0;
};

} // namespace assay::libclang
