#include "engine/seeds/source_tokens.h"

#include "engine/run/lines.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace assay {
namespace {

using Kind = SourceToken::Kind;

class Tokeniser {
public:
    explicit Tokeniser(std::string_view source) : m_rest(source) {}

    SourceTokens tokens()
    {
        while (!m_rest.empty())
            readToken();
        endLine();
        return std::move(m_tokens);
    }

private:
    void readToken()
    {
        const char next = m_rest.front();
        if (next == ' ' || next == '\t' || next == '\r')
            take(1);
        else if (isWordCharacter(next))
            readWord();
        else if (next == '"' || next == '\'')
            readQuoted(take(1).front());
        else if (skip("\n"))
            endLine();
        else if (skip("//"))
            take(m_rest.find('\n'));
        else if (skip("/*"))
            takeUntil("*/");
        else if (!m_isInDefine && skip("#"))
            readDirective();
        else if (!skip("\\\n") && !skip("\\\r\n"))
            readMark();
    }

    void endLine()
    {
        if (std::exchange(m_isInDefine, false))
            add(Kind::EndOfDefine, "");
    }

    void readDirective()
    {
        take(m_rest.find_first_not_of(" \t"));
        if (!skip("define")) {
            take(std::min(m_rest.find('\n'), m_rest.substr(0, m_rest.find('\n')).find("/*")));
            return;
        }
        take(m_rest.find_first_not_of(" \t"));
        add(Kind::Define, takeWord());
        m_isInDefine = true;
    }

    void readMark()
    {
        const bool isPair = startsWithAny(m_rest, words("<<", "&&", "||", "==", "!=", "<=", ">="));
        add(Kind::Mark, take(isPair ? 2 : 1));
    }

    // A word may be the prefix of a literal.
    void readWord()
    {
        const Kind kind = startsNumber() ? Kind::Number : Kind::Word;
        const std::string_view word = takeWord();
        const bool isQuoted = m_rest.starts_with('"') || m_rest.starts_with('\'');
        if (isQuoted && isAnyOf(word, words("R", "u8R", "LR", "uR", "UR")) && skip("\""))
            add(Kind::String, takeUntil(")" + std::string(takeUntil("(")) + "\""));
        else if (!isQuoted || !isAnyOf(word, words("L", "u8", "u", "U")))
            add(kind, word);
    }

    bool startsNumber() const
    {
        return !m_rest.empty() && std::isdigit(static_cast<unsigned char>(m_rest.front())) != 0;
    }

    // A number may hold apostrophes.
    std::string_view takeWord()
    {
        const bool isNumber = startsNumber();
        const auto end = std::ranges::find_if_not(
            m_rest, [&](char next) { return isWordCharacter(next) || (isNumber && next == '\''); });
        return take(static_cast<std::size_t>(end - m_rest.begin()));
    }

    void add(Kind kind, std::string_view text) { m_tokens.push_back({kind, std::string(text)}); }

    // One that its line does not close is an apostrophe in prose, as under `#if 0`.
    void readQuoted(char quote)
    {
        std::string bytes;
        while (!m_rest.empty() && m_rest.front() != '\n') {
            const char next = take(1).front();
            if (next == quote) {
                add(quote == '\'' && bytes.size() == 1 ? Kind::Character : Kind::String, bytes);
                return;
            }
            if (next != '\\')
                bytes += next;
            else if (!skip("\n") && !skip("\r\n") && !m_rest.empty())
                bytes += readEscape();
        }
    }

    char readEscape()
    {
        if (skip("x"))
            return readNumber(16, 2);
        if (m_rest.front() >= '0' && m_rest.front() <= '7')
            return readNumber(8, 3);
        const char letter = take(1).front();
        const std::size_t known = std::string_view("abfnrtve").find(letter);
        return known == std::string_view::npos ? letter : "\a\b\f\n\r\t\v\033"[known];
    }

    char readNumber(int base, std::size_t maxDigits)
    {
        const std::string_view digits = m_rest.substr(0, maxDigits);
        unsigned value = 0;
        const char* end =
            std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
        take(static_cast<std::size_t>(end - digits.data()));
        return static_cast<char>(value);
    }

    std::string_view take(std::size_t count)
    {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view takeUntil(std::string_view end)
    {
        const std::string_view taken = take(m_rest.find(end));
        take(end.size());
        return taken;
    }

    bool skip(std::string_view start)
    {
        return m_rest.starts_with(start) && !take(start.size()).empty();
    }

    std::string_view m_rest;
    SourceTokens m_tokens;
    bool m_isInDefine = false;
};

} // namespace

SourceTokens tokensOfSource(std::string_view source)
{
    return Tokeniser(source).tokens();
}

} // namespace assay
