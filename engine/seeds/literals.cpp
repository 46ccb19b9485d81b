#include "engine/seeds/literals.h"

#include "engine/run/lines.h"
#include "model/api/function.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {
namespace {

using Kind = SourceToken::Kind;

LiteralUse useByCallee(std::string_view name)
{
    constexpr auto reporting =
        words("error", "err", "warn", "warning", "log", "debug", "trace", "fail", "fatal", "die",
              "panic", "abort", "message", "msg", "report", "usage", "perror", "puts", "fputs",
              "getenv", "fopen", "deprecated", "pragma", "attribute", "asm", "display", "volatile");
    constexpr auto comparing = words("cmp", "equal", "match", "strstr", "prefix", "starts", "find");
    const std::vector<std::string> parts = wordsOfName(name);
    const auto reports = [&](const std::string& word) {
        return isAnyOf(word, reporting) || word.ends_with("printf") || word.starts_with("debug");
    };
    if (isAnyOf(name, words("assert", "static_assert")) || std::ranges::any_of(parts, reports))
        return LiteralUse::Reported;
    return containsAny(lowered(name), comparing) ? LiteralUse::Compared : LiteralUse::Other;
}

// What a bracket that follows `before` does with the literals in it.
LiteralUse useInside(const SourceToken& bracket, const SourceToken& before, LiteralUse around)
{
    if (bracket.is("{"))
        return before.is("=") || around == LiteralUse::Tabled ? LiteralUse::Tabled
                                                              : LiteralUse::Other;
    const LiteralUse own = before.kind == Kind::Word ? useByCallee(before.text) : around;
    return own == LiteralUse::Other ? around : own;
}

bool isPlainWord(std::string_view word)
{
    if (!word.empty() && contains(",.:;!?\n", word.substr(word.size() - 1)))
        word.remove_suffix(1);
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    return word.size() > 1 && isWordCharacter(word.front()) &&
           std::ranges::all_of(word.substr(1), isLower);
}

// Most of it is ordinary words with spaces between them.
bool isProse(std::string_view text)
{
    std::size_t plain = 0;
    std::size_t plainBytes = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view word = text.substr(at, text.find(' ', at) - at);
        if (isPlainWord(word)) {
            ++plain;
            plainBytes += word.size() + 1;
        }
        at += word.size() + 1;
    }
    return plain > 1 && plainBytes * 5 > text.size() * 3;
}

// In `%name;` the letter starts a word, and is no conversion.
bool isFormat(std::string_view text)
{
    for (std::size_t at = text.find('%'); at < text.size(); at = text.find('%', at + 1)) {
        const std::size_t letter = text.find_first_not_of("0123456789.-*lzh", at + 1);
        if (letter < text.size() && contains("sduipxXfg", text.substr(letter, 1)) &&
            (letter + 1 == text.size() || !isWordCharacter(text[letter + 1])))
            return true;
    }
    return false;
}

bool isOptionOrFile(std::string_view text)
{
    const bool isOption = text.starts_with('-') && text.size() > 1 && text.back() >= 'a' &&
                          text.back() <= 'z' && !contains(text, " ");
    const auto isInName = [](char each) { return isWordCharacter(each) || each == '/'; };
    const std::size_t dot = text.find('.');
    const bool isFile = dot != std::string_view::npos && dot > 2 && text.back() >= 'a' &&
                        std::ranges::all_of(text.substr(0, dot), isInName) &&
                        std::ranges::all_of(text.substr(dot + 1), isWordCharacter);
    return isOption || isFile;
}

} // namespace

std::vector<StringLiteral> literalsIn(const SourceTokens& tokens)
{
    std::vector<StringLiteral> literals;
    std::vector<LiteralUse> open{LiteralUse::Other};
    std::size_t statement = 0;
    const SourceToken none;
    const SourceToken* before = &none;
    for (const SourceToken& token : tokens) {
        if (token.is("(") || token.is("{")) {
            open.push_back(useInside(token, *before, open.back()));
        } else if ((token.is(")") || token.is("}")) && open.size() > 1) {
            open.pop_back();
        } else if (token.is(";")) {
            ++statement;
            open.back() = LiteralUse::Other;
        } else if (token.kind == Kind::String && before->text != "extern") {
            const bool isCompared = before->is("==") || before->is("!=");
            literals.push_back(
                {token.text, isCompared ? LiteralUse::Compared : open.back(), statement});
        }
        before = &token;
    }
    return literals;
}

bool isWrittenForPeople(std::string_view text)
{
    return isFormat(text) || isProse(text) || isOptionOrFile(text);
}

} // namespace assay
