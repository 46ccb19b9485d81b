#include "backends/libclang/unit.h"

#include <filesystem>
#include <span>

namespace assay::libclang {
namespace {

constexpr std::ptrdiff_t mostErrorsShown = 10;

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

using Diagnostic = std::unique_ptr<void, void (*)(CXDiagnostic)>;

std::vector<Diagnostic> errorsOf(CXTranslationUnit unit)
{
    std::vector<Diagnostic> errors;
    // Counting is not free: libclang may rebuild the list for it.
    const unsigned count = clang_getNumDiagnostics(unit);
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit);
    for (unsigned index = 0; index < count; ++index) {
        Diagnostic diagnostic(clang_getDiagnosticInSet(all, index), clang_disposeDiagnostic);
        if (clang_getDiagnosticSeverity(diagnostic.get()) >= CXDiagnostic_Error)
            errors.push_back(std::move(diagnostic));
    }
    return errors;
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

    std::vector<const char*> arguments{"-w", "-ferror-limit=0", "-ftemplate-backtrace-limit=0",
                                       "-fparse-all-comments",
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
    std::vector<Diagnostic> errors = errorsOf(m_unit.get());
    errors.erase(errors.begin() + std::min(std::ssize(errors), mostErrorsShown), errors.end());
    for (const Diagnostic& diagnostic : errors) {
        printed += owned(clang_formatDiagnostic(
            diagnostic.get(), CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn));
        printed += "\n" + excerptOf(m_unit.get(), clang_getDiagnosticLocation(diagnostic.get()));
    }
    return errors.empty() ? std::nullopt : std::optional(Transcript{m_command, printed});
}

std::set<int> Unit::linesWithErrors() const
{
    std::set<int> lines;
    CXFile main = clang_getFile(m_unit.get(), m_command.back().c_str());
    const auto note = [&](CXDiagnostic diagnostic) {
        CXFile file = nullptr;
        unsigned line = 0;
        clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, nullptr,
                                   nullptr);
        if (clang_File_isEqual(file, main) != 0)
            lines.insert(static_cast<int>(line));
    };
    for (const Diagnostic& error : errorsOf(m_unit.get())) {
        note(error.get());
        CXDiagnosticSet notes = clang_getChildDiagnostics(error.get());
        for (unsigned index = 0; index < clang_getNumDiagnosticsInSet(notes); ++index)
            note(clang_getDiagnosticInSet(notes, index));
    }
    return lines;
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
