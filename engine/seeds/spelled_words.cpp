#include "engine/seeds/spelled_words.h"

#include "engine/run/lines.h"
#include "engine/seeds/macro_values.h"
#include "model/api/function.h"
#include "model/text/characters.h"

#include <algorithm>
#include <span>
#include <utility>

namespace assay {
namespace {

using Kind = SourceToken::Kind;
using Tokens = std::span<const SourceToken>;
using Found = std::vector<std::string>;

constexpr std::size_t maxListBytes = 32;

bool readsAsCode(std::string_view bytes)
{
    const auto isLetter = [](char each) { return isWordCharacter(each) && each >= 'A'; };
    const auto fits = [](char each) { return isWordCharacter(each) || each == ' '; };
    return bytes.size() >= 4 && std::ranges::all_of(bytes, fits) &&
           std::ranges::count_if(bytes, isLetter) >= 2 && bytes[0] != bytes[2];
}

bool namesMagic(const SourceToken& token)
{
    if (token.kind != Kind::Word && token.kind != Kind::Define)
        return false;
    return std::ranges::any_of(wordsOfName(token.text), [](const std::string& word) {
        return contains(word, "magic") ||
               isAnyOf(word, words("signature", "sig", "marker", "bom", "fourcc", "tag", "sync"));
    });
}

void addBothOrders(std::string bytes, Found& found)
{
    found.push_back(bytes);
    std::ranges::reverse(bytes);
    found.push_back(std::move(bytes));
}

// `tokens` starts just inside a bracket.
void addList(Tokens tokens, bool isMagic, Found& found)
{
    std::string bytes;
    std::size_t characters = 0;
    for (; tokens.size() > 1 && bytes.size() < maxListBytes; tokens = tokens.subspan(2)) {
        const std::uint64_t value = numberIn(tokens[0]).value_or(256);
        if (value > 255)
            return;
        bytes += static_cast<char>(value);
        characters += tokens[0].kind == Kind::Character ? 1 : 0;
        if (!tokens[1].is(","))
            break;
    }
    if (characters > 1 && bytes.ends_with('\0'))
        bytes.pop_back();
    const bool isCode = bytes.size() == 4 && readsAsCode(bytes);
    if (bytes.size() < maxListBytes && (characters > 1 || isCode || isMagic))
        found.push_back(std::move(bytes));
}

// As in `p[0] == 'i' && p[1] == 'f'`, or its negation.
void addTestedRuns(Tokens statement, Found& found)
{
    std::string run;
    std::string_view joint;
    bool isNegated = false;
    for (const SourceToken& token : statement) {
        if (token.is("&&") || token.is("||")) {
            joint = token.text;
        } else if (token.is("==") || token.is("!=")) {
            isNegated = token.is("!=");
        } else if (token.is("<=") || token.is(">=") || token.is("<") || token.is(">")) {
            found.push_back(std::exchange(run, {}));
        } else if (token.kind == Kind::Character) {
            if (std::exchange(joint, {}) != (isNegated ? "||" : "&&"))
                found.push_back(std::exchange(run, {}));
            run += token.text;
        }
    }
    found.push_back(std::move(run));
}

// As in `'g' << 24 | 'l' << 16 | 'y' << 8 | 'f'`.
void addShifted(Tokens statement, Found& found)
{
    if (std::ranges::none_of(statement, [](const SourceToken& each) { return each.is("<<"); }))
        return;
    std::string bytes;
    for (const SourceToken& token : statement) {
        if (token.kind == Kind::Character)
            bytes += token.text;
    }
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 4)
        addBothOrders(bytes.substr(at, 4), found);
}

void addWideNumber(const SourceToken& token, bool isMagic, Found& found)
{
    if (token.kind != Kind::Number || !startsWithAny(token.text, words("0x", "0X")))
        return;
    std::string bytes;
    for (std::uint64_t rest = numberIn(token).value_or(0); rest != 0; rest >>= 8U)
        bytes += static_cast<char>(rest);
    if (readsAsCode(bytes) || (isMagic && !contains(bytes, "\xFF\xFF")))
        addBothOrders(std::move(bytes), found);
}

void addStatement(Tokens statement, Found& found)
{
    constexpr std::size_t mostTokens = 600; // more is a table of data
    if (statement.size() > mostTokens &&
        std::ranges::count(statement, Kind::Character, &SourceToken::kind) == 0)
        return;
    const bool isMagic = statement.size() < 60 && std::ranges::any_of(statement, namesMagic);
    for (std::size_t at = 0; at < statement.size(); ++at) {
        if (statement[at].is("{") || statement[at].is("("))
            addList(statement.subspan(at + 1), isMagic && statement[at].is("{"), found);
        addWideNumber(statement[at], isMagic, found);
    }
    addTestedRuns(statement, found);
    addShifted(statement, found);
}

} // namespace

std::vector<std::string> spelledWordsIn(const SourceTokens& tokens)
{
    const auto endsStatement = [](const SourceToken& token) {
        return token.is(";") || token.kind == Kind::EndOfDefine;
    };
    Found found;
    for (auto start = tokens.begin(); start != tokens.end();) {
        const auto end = std::find_if(start + 1, tokens.end(), endsStatement);
        addStatement({start, end}, found);
        start = end;
    }
    std::erase_if(found, [](const std::string& word) { return word.size() < 2; });
    return found;
}

} // namespace assay
