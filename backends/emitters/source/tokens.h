// Splits C text into tokens. Any bytes are accepted, so that hostile text can be examined.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace assay::source {

enum class TokenKind { Word, Number, Quoted, Punctuator, Comment, Stray };

struct Token {
    TokenKind kind{};
    std::string_view text; // inside the text that was split
};

using Words = std::set<std::string, std::less<>>;

std::vector<Token> tokensOf(std::string_view text);

// The identifiers and keywords of `text`, except the names of members.
Words wordsIn(std::string_view text);

// How many lists of template arguments it opens, or closes if negative.
int angleDepthChange(const Token& token);

bool isKeyword(std::string_view word);

} // namespace assay::source
