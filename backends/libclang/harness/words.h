// The tokens of one file as it is written, which can be edited and joined again line for line.
#pragma once

#include "backends/libclang/cursor.h"

#include <initializer_list>

namespace assay::libclang {

struct Word {
    CXTokenKind kind = CXToken_Punctuation;
    std::string text;
    std::string space; // all between it and the one before, comments included
    unsigned offset = 0;
    int line = 0;
    int directive = 0; // the line on which its preprocessor directive starts, if it is in one

    bool isName() const { return kind == CXToken_Identifier; }
    bool isKeyword() const { return kind == CXToken_Keyword; }
    bool isString() const { return kind == CXToken_Literal && text.ends_with('"'); }
    bool isAmong(std::initializer_list<std::string_view> texts) const;
};

class Words {
public:
    Words(CXTranslationUnit unit, CXFile file);

    CXFile file() const { return m_file; }
    int size() const { return static_cast<int>(m_words.size()); }

    // An empty word beyond either end.
    const Word& operator[](int index) const;

    // The first that starts at the offset or after it.
    int from(unsigned offset) const;

    // The bracket that closes the one at `opener`, or -1. For `<`, only if a template could be
    // meant.
    int closerOf(int opener) const;

    // Puts one text in the place of the words from `first` to `last`. Later indices move.
    void replace(int first, int last, std::string text, CXTokenKind kind = CXToken_Identifier);

    bool isEdited() const { return m_isEdited; }
    std::string joined() const;

private:
    int closerOfAngle(int opener) const;

    CXFile m_file;
    std::vector<Word> m_words;
    bool m_isEdited = false;
};

struct FilePlace {
    CXFile file = nullptr;
    unsigned offset = 0;
    int line = 0;
};

// For a macro's argument where it is written, and for its body where the macro is used.
FilePlace placeOf(CXSourceLocation location);
FilePlace startOf(CXCursor cursor);
FilePlace endOf(CXCursor cursor);

// Written as constants and macros are: `MAX_SIZE`, or `kMaxSize`.
bool looksConstant(std::string_view name);

} // namespace assay::libclang
