// Turns the declaration of a function, method, constructor or destructor into the model's.
#pragma once

#include "backends/libclang/public_files.h"
#include "backends/libclang/types.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {

Function readFunction(CXCursor declaration, const std::string& header, TypeReader& types);

class FunctionReader {
public:
    FunctionReader(HeaderReading& reading, const PublicFiles& files, TypeReader& types);

    // Passes over a repeated declaration, and one that no caller can name.
    void add(CXCursor declaration);

    // The default and copy constructors and the destructor that a class may have without declaring
    // them. Whether it has them is for keepCallable to find.
    void addImplicitMembers(CXType type);

private:
    HeaderReading& m_reading;
    const PublicFiles& m_files;
    TypeReader& m_types;
    std::set<std::string> m_keys;
};

} // namespace assay::libclang
