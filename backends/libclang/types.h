// Turns libclang's types into the model's, and collects the structs and enums that they name.
#pragma once

#include "backends/libclang/cursor.h"
#include "model/api/api.h"

#include <functional>
#include <set>

namespace assay::libclang {

std::vector<NamedConstant> enumeratorsOf(CXCursor enumeration);

class TypeReader {
public:
    // Only a struct that `isPublic` defines can be allocated by a caller.
    TypeReader(Api& api, std::function<bool(CXCursor)> isPublic, bool isCxx = false);

    Type read(CXType type);

    // An array or function is passed as a pointer.
    Type readParameter(CXType type);

    // Of a parameter's or field's declaration, which may name a callback's own parameters.
    Type readDeclared(CXCursor declaration);

    // Adds an enum or a public struct to the API, once.
    void collect(CXType base);

private:
    void addFields(CXCursor definition, Record& record);
    void addCallback(CXCursor declaration, const std::string& symbol);

    Api& m_api;
    std::function<bool(CXCursor)> m_isPublic;
    bool m_isCxx;
    std::set<std::string> m_collected;
};

} // namespace assay::libclang
