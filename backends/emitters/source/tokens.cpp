#include "backends/emitters/source/tokens.h"

#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay::source {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

Token wordAt(std::string_view text)
{
    const auto end = std::ranges::find_if_not(text, isWordCharacter);
    return {TokenKind::Word, {text.begin(), end}};
}

Token numberAt(std::string_view text)
{
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const bool signsExponent = (text[end] == '+' || text[end] == '-') &&
                                   std::string_view("eEpP").find(text[end - 1]) != text.npos;
        if (!isWordCharacter(text[end]) && text[end] != '.' && !signsExponent)
            break;
    }
    return {TokenKind::Number, text.substr(0, end)};
}

Token quotedAt(std::string_view text)
{
    for (std::size_t at = 1; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == text.front())
            return {TokenKind::Quoted, text.substr(0, at + 1)};
        if (text[at] == '\\')
            ++at;
    }
    return {TokenKind::Stray, text.substr(0, 1)};
}

Token commentAt(std::string_view text)
{
    const std::string_view closer = text[1] == '*' ? "*/" : "\n";
    const std::size_t end = text.find(closer, 2);
    return {TokenKind::Comment, end == text.npos ? text : text.substr(0, end + closer.size())};
}

Token tokenAt(std::string_view text)
{
    const char first = text.front();
    if (isDigit(first) || (first == '.' && text.size() > 1 && isDigit(text[1])))
        return numberAt(text);
    if (isWordCharacter(first))
        return wordAt(text);
    if (first == '"' || first == '\'')
        return quotedAt(text);
    if (text.starts_with("/*") || text.starts_with("//"))
        return commentAt(text);
    for (const std::string_view spelling : words("...", "->", "++", "--", "<<", ">>", "<=", ">=",
                                                 "==", "!=", "&&", "||", "+=", "-=", "|=", "::")) {
        if (text.starts_with(spelling))
            return {TokenKind::Punctuator, text.substr(0, spelling.size())};
    }
    const bool known = std::string_view("()[]{}.,;:?+-*/%&|^~!<>=").find(first) != text.npos;
    return {known ? TokenKind::Punctuator : TokenKind::Stray, text.substr(0, 1)};
}

} // namespace

std::vector<Token> tokensOf(std::string_view text)
{
    std::vector<Token> tokens;
    while (!text.empty()) {
        if (text.front() == ' ') {
            text.remove_prefix(1);
            continue;
        }
        tokens.push_back(tokenAt(text));
        text.remove_prefix(tokens.back().text.size());
    }
    return tokens;
}

Words wordsIn(std::string_view text)
{
    Words found;
    std::string_view previous;
    for (const Token& token : tokensOf(text)) {
        if (token.kind == TokenKind::Word && previous != "." && previous != "->" &&
            previous != "::")
            found.emplace(token.text);
        previous = token.text;
    }
    return found;
}

int angleDepthChange(const Token& token)
{
    if (token.text == "<")
        return 1;
    return token.text == ">" || token.text == ">>" ? -static_cast<int>(token.text.size()) : 0;
}

bool isKeyword(std::string_view word)
{
    static const Words keywords = wordsIn(
        "alignas alignof asm auto bool break case char const constexpr continue default do double "
        "else enum extern false float for goto if inline int long nullptr register restrict return "
        "short signed sizeof static static_assert struct switch thread_local true typedef typeof "
        "typeof_unqual union unsigned void volatile while _Pragma __asm __asm__");
    return keywords.contains(word);
}

} // namespace assay::source
