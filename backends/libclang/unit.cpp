#include "backends/libclang/unit.h"

#include <filesystem>
#include <span>

namespace assay::libclang {
namespace {

constexpr unsigned mostErrorsShown = 10;

// The line that a diagnostic points at, with a caret under the column.
std::string excerptOf(CXTranslationUnit unit, CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned column = 0;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, nullptr, &column, &offset);
    std::size_t size = 0;
    const char* contents = file ? clang_getFileContents(unit, file, &size) : nullptr;
    if (contents == nullptr || column == 0 || column > 200)
        return {};
    std::string line(std::string_view(contents, size).substr(offset - (column - 1), 240));
    line = line.substr(0, line.find_first_of("\r\n"));
    std::ranges::replace(line, '\t', ' ');
    return "    " + line + "\n    " + std::string(column - 1, ' ') + "^\n";
}

} // namespace

Unit::Unit(const std::string& file, const std::vector<std::string>& flags,
           const std::optional<std::string>& content)
    : m_command{"clang", "-fsyntax-only"},
      m_index(clang_createIndex(0, 0), clang_disposeIndex),
      m_unit(nullptr, clang_disposeTranslationUnit)
{
    m_command.insert(m_command.end(), flags.begin(), flags.end());
    m_command.push_back(file);

    std::vector<const char*> arguments{"-w", "-ferror-limit=0", "-fparse-all-comments",
                                       "-fretain-comments-from-system-headers"};
    for (const std::string& flag : flags)
        arguments.push_back(flag.c_str());
    CXUnsavedFile unsaved{file.c_str(), content ? content->data() : nullptr,
                          content ? content->size() : 0};
    CXTranslationUnit parsed = nullptr;
    clang_parseTranslationUnit2(
        m_index.get(), file.c_str(), arguments.data(), static_cast<int>(arguments.size()), &unsaved,
        content ? 1 : 0, content ? CXTranslationUnit_DetailedPreprocessingRecord : 0, &parsed);
    m_unit.reset(parsed);
}

std::optional<Transcript> Unit::failure() const
{
    if (!m_unit)
        return Transcript{m_command, "error: clang does not accept this file or these flags\n"};
    std::string printed;
    unsigned errors = 0;
    for (unsigned index = 0; index < clang_getNumDiagnostics(m_unit.get()); ++index) {
        const std::unique_ptr<void, void (*)(CXDiagnostic)> diagnostic(
            clang_getDiagnostic(m_unit.get(), index), clang_disposeDiagnostic);
        if (clang_getDiagnosticSeverity(diagnostic.get()) < CXDiagnostic_Error ||
            ++errors > mostErrorsShown)
            continue;
        printed += owned(clang_formatDiagnostic(
            diagnostic.get(), CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn));
        printed += "\n" + excerptOf(m_unit.get(), clang_getDiagnosticLocation(diagnostic.get()));
    }
    return errors > 0 ? std::optional(Transcript{m_command, printed}) : std::nullopt;
}

std::vector<CXCursor> Unit::declarations() const
{
    return declarationsIn(clang_getTranslationUnitCursor(m_unit.get()));
}

std::vector<std::string> Unit::includedFiles() const
{
    std::vector<std::string> files;
    clang_getInclusions(
        m_unit.get(),
        [](CXFile file, CXSourceLocation* /*stack*/, unsigned depth, CXClientData list) {
            const std::filesystem::path path = owned(clang_getFileName(file));
            if (depth > 0)
                static_cast<std::vector<std::string>*>(list)->push_back(path.lexically_normal());
        },
        &files);
    return files;
}

std::vector<Token> Unit::tokensOf(CXCursor cursor) const
{
    CXToken* first = nullptr;
    unsigned count = 0;
    clang_tokenize(m_unit.get(), clang_getCursorExtent(cursor), &first, &count);
    const auto dispose = [&](CXToken* all) { clang_disposeTokens(m_unit.get(), all, count); };
    const std::unique_ptr<CXToken, decltype(dispose)> owner(first, dispose);

    std::vector<Token> tokens;
    for (const CXToken& token : std::span(first, count)) {
        if (clang_getTokenKind(token) == CXToken_Comment)
            continue;
        std::string text = owned(clang_getTokenSpelling(m_unit.get(), token));
        // A token that starts a continued line is spelled with the backslash before it.
        if (text.starts_with('\\'))
            text.erase(0, text.find_first_not_of("\\\r\n"));
        tokens.push_back({clang_getTokenKind(token), std::move(text)});
    }
    return tokens;
}

} // namespace assay::libclang
