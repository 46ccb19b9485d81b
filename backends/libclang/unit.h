// One parsed translation unit, and the libclang handles behind it.
#pragma once

#include "backends/libclang/cursor.h"
#include "model/message/error.h"

#include <memory>
#include <set>

namespace assay::libclang {

struct Token {
    CXTokenKind kind;
    std::string text;
};

class Unit {
public:
    // Parses the file, or `content` in its place. Macros are recorded only for `content`.
    Unit(const std::string& file, const std::vector<std::string>& flags,
         const std::optional<std::string>& content = std::nullopt);

    // The errors, as the compiler prints them. None if it parsed.
    std::optional<Transcript> failure() const;

    // Lines of the main file that have an error, or that lead to one in a template.
    std::set<int> linesWithErrors() const;

    CXTranslationUnit handle() const { return m_unit.get(); }
    std::vector<CXCursor> declarations() const;
    std::vector<std::string> includedFiles() const;
    std::vector<Token> tokensOf(CXCursor cursor) const; // without comments

private:
    std::vector<std::string> m_command;
    std::unique_ptr<void, void (*)(CXIndex)> m_index;
    std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> m_unit;
};

} // namespace assay::libclang
