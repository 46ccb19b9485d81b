#include "engine/seeds/literals.h"

#include "engine/run/lines.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace assay {
namespace {

class Tokeniser {
public:
    explicit Tokeniser(std::string_view source) : m_rest(source) {}

    std::vector<std::string> literals()
    {
        while (!m_rest.empty())
            readToken();
        return std::move(m_literals);
    }

private:
    void readToken()
    {
        if (skip("//"))
            takeUntil("\n");
        else if (skip("/*"))
            takeUntil("*/");
        else if (skip("#"))
            readDirective();
        else if (m_rest.front() == '"' || m_rest.front() == '\'')
            readQuoted(take(1).front());
        else if (isWordCharacter(m_rest.front()))
            readWord();
        else
            take(1);
    }

    void readDirective()
    {
        take(m_rest.find_first_not_of(" \t"));
        if (startsWithAny(m_rest, words("include", "error", "warning", "pragma", "line")))
            takeUntil("\n");
    }

    // A number may hold apostrophes, and a word may be the prefix of a raw string.
    void readWord()
    {
        const bool isNumber = std::isdigit(static_cast<unsigned char>(m_rest.front())) != 0;
        const auto end = std::ranges::find_if_not(
            m_rest, [&](char next) { return isWordCharacter(next) || (isNumber && next == '\''); });
        const std::string_view word = take(static_cast<std::size_t>(end - m_rest.begin()));
        if (isAnyOf(word, words("R", "u8R", "LR", "uR", "UR")) && skip("\""))
            m_literals.emplace_back(takeUntil(")" + std::string(takeUntil("(")) + "\""));
    }

    // One that its line does not close is an apostrophe in prose, as under `#if 0`.
    void readQuoted(char quote)
    {
        std::string bytes;
        while (!m_rest.empty() && !skip("\n")) {
            const char next = take(1).front();
            if (next == quote) {
                m_literals.push_back(std::move(bytes));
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
    std::vector<std::string> m_literals;
};

} // namespace

std::vector<std::string> literalsIn(std::string_view source)
{
    return Tokeniser(source).literals();
}

} // namespace assay
