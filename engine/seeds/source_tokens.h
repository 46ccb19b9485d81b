// A tokeniser for C and C++ that expands nothing, and so needs no flags and no headers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

struct SourceToken {
    enum class Kind { Word, Number, String, Character, Mark, Define, EndOfDefine };

    Kind kind = Kind::Mark;
    std::string text; // a literal's bytes, with escapes resolved; for Define, the macro's name

    bool is(std::string_view mark) const { return kind == Kind::Mark && text == mark; }
};

using SourceTokens = std::vector<SourceToken>;

// Comments give none, nor do directives other than #define.
SourceTokens tokensOfSource(std::string_view source);

} // namespace assay
