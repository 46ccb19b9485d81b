// Which files make up the API: the named headers, and those of the library that they include.
#pragma once

#include "backends/libclang/unit.h"

#include <map>

namespace assay::libclang {

class PublicFiles {
public:
    // Line N of the unit's main file includes headers[N - 1].
    PublicFiles(const Unit& unit, const std::vector<std::string>& headers);

    // The header to include for a declaration; null if it is not the library's.
    const std::string* headerFor(CXCursor declaration) const;

private:
    std::map<std::string, std::string> m_headerOfFile;
};

} // namespace assay::libclang
