#include "backends/emitters/source/grammar.h"

#include "backends/emitters/source/tokens.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>

namespace assay::source {
namespace {

using Tokens = std::span<const Token>;

template <class... Spellings>
bool isOneOf(std::string_view text, Spellings... spellings)
{
    return ((text == spellings) || ...);
}

bool staysOnItsLine(std::string_view text)
{
    const auto isControl = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
    return std::ranges::none_of(text, isControl) && text.find("??") == text.npos;
}

template <class Number, class Format>
bool readsWholly(std::string_view digits, Format format)
{
    Number number{};
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number, format);
    return error == std::errc() && stop == end;
}

bool isUnsignedNumber(std::string_view text)
{
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (!hexadecimal && text.find_first_of(".eE") != text.npos) {
        const bool suffixed = isOneOf(text.substr(text.size() - 1), "f", "F", "l", "L");
        return readsWholly<double>(text.substr(0, text.size() - (suffixed ? 1 : 0)),
                                   std::chars_format::general);
    }
    const std::string_view digits = text.substr(0, text.find_first_of("uUlL"));
    if (!isOneOf(text.substr(digits.size()), "", "u", "U", "l", "L", "ul", "UL", "lu", "LU", "ll",
                 "LL", "ull", "ULL", "llu", "LLU"))
        return false;
    return hexadecimal ? readsWholly<std::uint64_t>(digits.substr(2), 16)
                       : readsWholly<std::uint64_t>(digits, digits.starts_with('0') ? 8 : 10);
}

bool isTypeWord(const Token& token)
{
    return isIdentifier(token.text) ||
           isOneOf(token.text, "bool", "char", "const", "double", "enum", "float", "int", "long",
                   "restrict", "short", "signed", "struct", "union", "unsigned", "void",
                   "volatile");
}

// Checks that brackets pair up, and that commas come only inside them.
bool isBalanced(Tokens tokens)
{
    std::string closers;
    for (const Token& token : tokens) {
        if (isOneOf(token.text, "(", "["))
            closers += token.text == "(" ? ')' : ']';
        else if (isOneOf(token.text, ")", "]") && closers.ends_with(token.text))
            closers.pop_back();
        else if (isOneOf(token.text, ")", "]") || (token.text == "," && closers.empty()))
            return false;
    }
    return closers.empty();
}

// The number of tokens in a leading `(words and stars)`, which may be a cast; 0 if there is none.
std::size_t typeInParentheses(Tokens tokens)
{
    if (tokens.front().text != "(")
        return 0;
    std::size_t at = 1;
    while (at < tokens.size() && isTypeWord(tokens[at]))
        ++at;
    while (at > 1 && at < tokens.size() && tokens[at].text == "*")
        ++at;
    return at > 1 && at < tokens.size() && tokens[at].text == ")" ? at + 1 : 0;
}

bool isOperand(const Token& token)
{
    return token.kind == TokenKind::Quoted || isIdentifier(token.text) ||
           (token.kind == TokenKind::Number && isUnsignedNumber(token.text));
}

bool isInfix(const Token& token)
{
    return isOneOf(token.text, "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", ">",
                   "<=", ">=", "==", "!=", "&&", "||", "?", ":", ",", ".", "->", "(", "[", "::");
}

// Without the library's typedefs `(a)` may be an operand or a cast, so either may follow it.
bool alternates(Tokens tokens)
{
    bool operandFits = true;
    bool operatorFits = false;
    std::string_view previous;
    for (std::size_t length = 1; !tokens.empty(); tokens = tokens.subspan(length)) {
        const Token& token = tokens.front();
        const std::size_t cast = operandFits ? typeInParentheses(tokens) : 0;
        const bool closes = isOneOf(token.text, ")", "]") && (operatorFits || previous == "(");
        const bool endsOperand = closes || (operandFits && isOperand(token));
        const bool prefix = isOneOf(token.text, "+", "-", "~", "!", "&", "*", "(", "sizeof", "::");
        if (!endsOperand && !(operandFits && prefix) && !(operatorFits && isInfix(token)))
            return false;
        operandFits = !endsOperand;
        operatorFits = endsOperand || cast > 0;
        length = std::max<std::size_t>(cast, 1);
        previous = tokens[length - 1].text;
    }
    return operatorFits;
}

bool isOperatorName(Tokens tokens)
{
    if (tokens.empty())
        return false;
    std::string spelling;
    for (const Token& token : tokens)
        spelling += token.text;
    return isOneOf(spelling, "()", "[]", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "=", "<",
                   ">", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->",
                   "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "<=>");
}

// Whether it is `a::b<c>::d`, with nothing outside the angle brackets but names and `::`.
bool isScoped(Tokens tokens)
{
    int depth = 0;
    std::string_view previous = "::";
    for (const Token& token : tokens) {
        const bool isName = isIdentifier(token.text) && isOneOf(previous, "::", "~");
        if (depth == 0 && !isName && !isOneOf(token.text, "::", "<", "~"))
            return false;
        depth += angleDepthChange(token);
        previous = token.text;
    }
    return depth == 0;
}

bool fitsCxxType(const Token& token)
{
    return isTypeWord(token) || isNumber(token.text) ||
           isOneOf(token.text, "*", "(", ")", "[", "]", ",", "...", "::", "<", ">", ">>", "&", "&&",
                   "-", "true", "false");
}

bool isCxxType(Tokens tokens)
{
    std::vector<Token> bracketed; // with its angle brackets as round ones, which must pair up too
    for (const Token& token : tokens) {
        const int change = angleDepthChange(token);
        bracketed.insert(bracketed.end(), static_cast<std::size_t>(std::max(1, std::abs(change))),
                         change == 0 ? token : Token{token.kind, change > 0 ? "(" : ")"});
    }
    return !tokens.empty() && (isTypeWord(tokens.front()) || tokens.front().text == "::") &&
           std::ranges::all_of(tokens, fitsCxxType) && isBalanced(bracketed);
}

} // namespace

bool isCxxTypeName(std::string_view text)
{
    return isCxxType(tokensOf(text));
}

bool isCxxName(std::string_view text)
{
    const std::vector<Token> tokens = tokensOf(text);
    const auto word = std::ranges::find(tokens, "operator", &Token::text);
    std::vector<Token> name(tokens.begin(), word == tokens.end() ? word : word + 1);
    if (!isScoped(name) || name.empty() || isOneOf(name.back().text, "::", "~"))
        return false;
    std::erase_if(name, [](const Token& token) { return token.text == "~"; });
    if (word == tokens.end())
        return isCxxType(name);
    const Tokens rest(word + 1, tokens.end());
    return isCxxType(name) && (isOperatorName(rest) || isCxxType(rest));
}

bool isIdentifier(std::string_view text)
{
    return !text.empty() && (text.front() < '0' || text.front() > '9') &&
           std::ranges::all_of(text, isWordCharacter) && !isKeyword(text);
}

bool isNumber(std::string_view text)
{
    if (text.starts_with('-') || text.starts_with('+'))
        text.remove_prefix(1);
    const std::vector<Token> tokens = tokensOf(text);
    return tokens.size() == 1 && tokens.front().kind == TokenKind::Number && isUnsignedNumber(text);
}

bool isField(std::string_view text)
{
    const std::vector<Token> tokens = tokensOf(text);
    const auto fits = [](const Token& token) {
        return token.kind == TokenKind::Word || token.kind == TokenKind::Number ||
               isOneOf(token.text, ".", "->", "[", "]");
    };
    return isExpression(text) && isIdentifier(tokens.front().text) &&
           std::ranges::all_of(tokens, fits);
}

bool isTypeName(std::string_view text)
{
    const std::vector<Token> tokens = tokensOf(text);
    const auto fits = [](const Token& token) {
        return isTypeWord(token) || isNumber(token.text) ||
               isOneOf(token.text, "*", "(", ")", "[", "]", ",", "...");
    };
    return !tokens.empty() && isTypeWord(tokens.front()) && std::ranges::all_of(tokens, fits) &&
           isBalanced(tokens);
}

bool isExpression(std::string_view text)
{
    const std::vector<Token> tokens = tokensOf(text);
    return staysOnItsLine(text) && isBalanced(tokens) && alternates(tokens);
}

bool isConstant(std::string_view text)
{
    const std::vector<Token> tokens = tokensOf(text);
    const auto isCall = [](const Token& callee, const Token& next) {
        return next.text == "(" && (isIdentifier(callee.text) || isOneOf(callee.text, ")", "]"));
    };
    return isExpression(text) && text.find('"') == text.npos &&
           std::ranges::adjacent_find(tokens, isCall) == tokens.end();
}

bool isHeaderName(std::string_view text)
{
    return !text.empty() && staysOnItsLine(text) && text.find_first_of("\"\\") == text.npos;
}

} // namespace assay::source
