// Reads the words of a shell script: quotes, escapes, continued lines and variables.
#pragma once

#include "engine/audit/bounds/lined_text.h"

#include <functional>
#include <map>

namespace assay::bounds {

class WordReader {
public:
    // `readCommands` is called after a `$(`, and reads up to and including its `)`.
    WordReader(const LinedText& script, std::function<void()> readCommands);

    bool atEnd() const { return m_at >= m_script.text.size(); }
    bool take(std::string_view expected);
    void skipBlanks(); // and a comment, but not the end of its line
    void skipPast(std::string_view end);
    void giveUp() { m_at = m_script.text.size(); }

    LinedText word();
    LinedText hereDocument(const std::string& delimiter, bool expands);
    bool wasQuoted() const { return m_wasQuoted; } // any part of the last word

    void noteAssignment(const LinedText& word); // if it is NAME=VALUE or NAME+=VALUE

private:
    char peek() const { return atEnd() ? '\0' : m_script.text[m_at]; }
    void copy(LinedText& into);
    void readEscape(LinedText& into, std::string_view escapable);
    void readExpanding(LinedText& into);
    void readSingleQuoted(LinedText& into, bool hasEscapes);
    void readDollar(LinedText& into);
    std::string readBraced();

    const LinedText& m_script;
    std::function<void()> m_readCommands;
    std::size_t m_at = 0;
    bool m_wasQuoted = false;
    std::map<std::string, LinedText> m_variables;
    std::size_t m_expanded = 0; // characters, in all
};

bool isAssignment(std::string_view word);

} // namespace assay::bounds
