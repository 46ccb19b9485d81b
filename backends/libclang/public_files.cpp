#include "backends/libclang/public_files.h"

#include "model/spelling.h"

#include <algorithm>
#include <filesystem>

namespace assay::libclang {
namespace {

namespace fs = std::filesystem;

// Named before a library's header that forgets to include them itself.
bool isStandardHeader(const std::string& header)
{
    constexpr auto standard = words("stddef.h", "stdint.h", "stdio.h");
    return std::ranges::find(standard, header) != standard.end();
}

// An installed library's own headers are system headers too. It includes them in quotes, or from a
// folder of its own.
bool belongsToIncluder(const Unit& unit, CXCursor directive, const fs::path& includer)
{
    CXFile included = clang_getIncludedFile(directive);
    const CXSourceLocation start =
        clang_getLocation(clang_Cursor_getTranslationUnit(directive), included, 1, 1);
    if (clang_Location_isInSystemHeader(start) == 0)
        return true;
    if (!isInSystemHeader(directive))
        return false;
    const fs::path folder = fs::path(nameOf(directive)).parent_path();
    return unit.tokensOf(directive).back().text.ends_with('"') ||
           (!folder.empty() && (std::ranges::count(includer.parent_path(), *folder.begin()) > 0 ||
                                folder == includer.stem()));
}

} // namespace

PublicFiles::PublicFiles(const Unit& unit, const std::vector<std::string>& headers)
{
    for (const CXCursor directive : unit.declarations()) {
        if (directive.kind != CXCursor_InclusionDirective)
            continue;
        const std::string included =
            fs::path(owned(clang_getFileName(clang_getIncludedFile(directive)))).lexically_normal();
        const SourceLocation from = locationOf(directive);
        if (clang_Location_isFromMainFile(clang_getCursorLocation(directive)) != 0) {
            if (const std::string& header = headers.at(from.line - 1); !isStandardHeader(header))
                m_headerOfFile[included] = header;
        } else if (const auto parent = m_headerOfFile.find(from.file);
                   parent != m_headerOfFile.end() &&
                   belongsToIncluder(unit, directive, from.file)) {
            m_headerOfFile.emplace(included, parent->second);
        }
    }
}

const std::string* PublicFiles::headerFor(CXCursor declaration) const
{
    const auto found = m_headerOfFile.find(locationOf(declaration).file);
    return found == m_headerOfFile.end() ? nullptr : &found->second;
}

} // namespace assay::libclang
