#include "engine/audit/bounds/shell_words.h"

#include "model/text/characters.h"

#include <algorithm>

namespace assay::bounds {
namespace {

constexpr std::size_t mostExpanded = 4'000'000; // `a=$a$a` doubles at every line

bool isAmong(char character, std::string_view characters)
{
    return characters.find(character) != std::string_view::npos;
}

std::string_view nameAtStartOf(std::string_view text)
{
    return {text.begin(), std::ranges::find_if_not(text, isWordCharacter)};
}

} // namespace

bool isAssignment(std::string_view word)
{
    const std::string_view rest = word.substr(nameAtStartOf(word).size());
    return rest.size() < word.size() && (rest.starts_with('=') || rest.starts_with("+="));
}

WordReader::WordReader(const LinedText& script, std::function<void()> readCommands)
    : m_script(script), m_readCommands(std::move(readCommands))
{
    // Where OSS-Fuzz wants what it will run.
    m_variables["OUT"] = LinedText::ofFile("/out");
}

bool WordReader::take(std::string_view expected)
{
    const bool isNext = std::string_view(m_script.text).substr(m_at).starts_with(expected);
    m_at += isNext ? expected.size() : 0;
    return isNext;
}

void WordReader::skipBlanks()
{
    while (take(" ") || take("\t") || take("\\\n")) {
    }
    if (peek() == '#')
        m_at = std::min(m_script.text.find('\n', m_at), m_script.text.size());
}

void WordReader::skipPast(std::string_view end)
{
    m_at = std::min(m_script.text.find(end, m_at), m_script.text.size());
    take(end);
}

LinedText WordReader::word()
{
    LinedText word;
    bool isQuoted = false;
    while (!atEnd() && !isAmong(peek(), " \t\n;&|()<>")) {
        isQuoted = isQuoted || isAmong(peek(), "'\"\\");
        if (const bool hasEscapes = take("$'"); hasEscapes || take("'")) {
            readSingleQuoted(word, hasEscapes);
        } else if (take("\"")) {
            while (!atEnd() && !take("\""))
                readExpanding(word);
        } else if (peek() == '\\') {
            readEscape(word, {});
        } else {
            readExpanding(word);
        }
    }
    m_wasQuoted = isQuoted;
    return word;
}

LinedText WordReader::hereDocument(const std::string& delimiter, bool expands)
{
    LinedText body;
    while (!atEnd()) {
        const std::size_t end = std::min(m_script.text.find('\n', m_at), m_script.text.size());
        if (m_script.part(m_at, end - m_at).trimmed().text == delimiter) {
            skipPast("\n");
            break;
        }
        while (!atEnd() && m_at <= end) {
            if (expands)
                readExpanding(body);
            else
                copy(body);
        }
    }
    return body;
}

void WordReader::noteAssignment(const LinedText& word)
{
    if (!isAssignment(word.text))
        return;
    const std::string name(nameAtStartOf(word.text));
    if (word.text[name.size()] != '+')
        m_variables.erase(name);
    m_variables[name].add(word.part(word.text.find('=') + 1));
}

void WordReader::copy(LinedText& into)
{
    if (!atEnd()) {
        into.add(peek(), m_script.lines[m_at]);
        ++m_at;
    }
}

// With no `escapable` characters named, all are.
void WordReader::readEscape(LinedText& into, std::string_view escapable)
{
    if (take("\\\n"))
        return;
    const int line = m_script.lines[m_at++];
    if (!escapable.empty() && !isAmong(peek(), escapable))
        into.add('\\', line);
    copy(into);
}

void WordReader::readExpanding(LinedText& into)
{
    if (peek() == '\\')
        readEscape(into, "$`\"\\");
    else if (peek() == '$' || peek() == '`')
        readDollar(into);
    else
        copy(into);
}

void WordReader::readSingleQuoted(LinedText& into, bool hasEscapes)
{
    while (!atEnd() && !take("'")) {
        const int line = m_script.lines[m_at];
        if (hasEscapes && take("\\n"))
            into.add('\n', line);
        else if (hasEscapes && peek() == '\\')
            readEscape(into, "'\\");
        else
            copy(into);
    }
}

void WordReader::readDollar(LinedText& into)
{
    const int line = m_script.lines[m_at];
    std::string name;
    if (take("`")) {
        skipPast("`");
    } else if (take("$((")) {
        skipPast("))");
    } else if (take("$(")) {
        m_readCommands();
    } else if (take("${")) {
        name = readBraced();
    } else {
        name = nameAtStartOf(std::string_view(m_script.text).substr(++m_at));
        m_at += name.size();
        if (name.empty() && !take("#") && !take("@"))
            return into.add('$', line);
    }
    const auto known = m_variables.find(name);
    if (known != m_variables.end() && m_expanded < mostExpanded) {
        m_expanded += known->second.text.size();
        return into.add(known->second);
    }
    into.add('*', line);
}

std::string WordReader::readBraced()
{
    LinedText inside;
    for (int open = 1; !atEnd(); copy(inside)) {
        open += peek() == '{' ? 1 : 0;
        if (peek() == '}' && --open == 0)
            break;
    }
    take("}");
    // ${NAME:-USUAL} is its usual value, unless the script has set it.
    const std::string name(nameAtStartOf(inside.text));
    const std::string_view operation = std::string_view(inside.text).substr(name.size());
    if (!operation.starts_with(":-") && !operation.starts_with(":="))
        return inside.text;
    m_variables.try_emplace(name, inside.part(name.size() + 2));
    return name;
}

} // namespace assay::bounds
