#include "engine/audit/bounds/shell_script.h"

#include "engine/audit/bounds/shell_words.h"
#include "engine/run/lines.h"
#include "model/spelling.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace assay::bounds {
namespace {

constexpr int deepestNesting = 64;

constexpr auto openers = words("{", "if", "for", "while", "until", "case");
constexpr auto closers = words("}", "fi", "done", "esac");
constexpr auto joiners = words("then", "else", "elif", "do", "!", "time");
constexpr auto declarers = words("export", "local", "declare", "readonly");

class ScriptReader {
public:
    explicit ScriptReader(const LinedText& script) : m_words(script, [this] { readCaptured(); }) {}

    std::vector<ShellCommand> read() &&
    {
        readCommands();
        std::erase_if(m_commands, [](const ShellCommand& each) { return each.words.empty(); });
        return {std::move_iterator(m_commands.begin()), std::move_iterator(m_commands.end())};
    }

private:
    // The command that is being read.
    struct Open {
        std::size_t index = 0;
        std::size_t first = 0; // of those whose output is its own: the group that it closes
        std::optional<std::size_t> pipedFrom;
    };

    struct AwaitedDocument {
        std::size_t command = 0;
        std::string delimiter;
        bool expands = true;
    };

    void readCaptured()
    {
        if (++m_depth > deepestNesting)
            m_words.giveUp();
        else
            readCommands();
        --m_depth;
    }

    void readCommands()
    {
        Open open = start();
        std::vector<std::size_t> subshells;
        for (m_words.skipBlanks(); !m_words.atEnd(); m_words.skipBlanks()) {
            if (readRedirection(open))
                continue;
            if (m_words.take("((")) {
                m_words.skipPast("))");
            } else if (m_words.take("(")) {
                open = next(open);
                subshells.push_back(open.index);
            } else if (m_words.take(")")) {
                if (subshells.empty() && m_depth > 0)
                    break;
                open = next(open);
                open.first = popOr(subshells, open.first);
            } else if (!readSeparator(open)) {
                addWord(open, m_words.word());
            }
        }
        finish(open);
    }

    bool readSeparator(Open& open)
    {
        if (m_words.take("\n")) {
            if (!open.pipedFrom || !m_commands[open.index].words.empty())
                open = next(open);
            for (const AwaitedDocument& awaited : std::exchange(m_awaited, {}))
                m_commands[awaited.command].input =
                    m_words.hereDocument(awaited.delimiter, awaited.expands);
        } else if (m_words.take("||") || m_words.take(";") || m_words.take("&")) {
            open = next(open);
        } else if (m_words.take("|")) {
            const std::size_t from = open.pipedFrom.value_or(open.first);
            open = next(open);
            open.pipedFrom = from;
        } else {
            return false;
        }
        return true;
    }

    bool readRedirection(const Open& open)
    {
        const auto takeAny = [&](auto... marks) { return (m_words.take(marks) || ...); };
        if (takeAny("<<<")) {
            m_commands[open.index].input = operand();
        } else if (takeAny("<<-", "<<")) {
            const std::string delimiter = operand().text;
            m_awaited.push_back({open.index, delimiter, !m_words.wasQuoted()});
        } else if (takeAny("2>&", "1>&", ">&", "<&", "2>>", "2>", "<")) {
            operand();
        } else if (takeAny("&>>", "&>", "1>>", "1>", ">>", ">|", ">")) {
            sendTo(operand().text, open.first);
        } else {
            return false;
        }
        return true;
    }

    LinedText operand()
    {
        m_words.skipBlanks();
        return m_words.word();
    }

    void addWord(Open& open, LinedText word)
    {
        const bool mayBeReserved = m_commands[open.index].words.empty() && !m_words.wasQuoted();
        if (mayBeReserved && isAnyOf(word.text, openers))
            m_groups.push_back(open.index);
        else if (mayBeReserved && isAnyOf(word.text, closers))
            open.first = popOr(m_groups, open.first);
        else if (!mayBeReserved || !isAnyOf(word.text, joiners))
            m_commands[open.index].words.push_back(std::move(word));
    }

    static std::size_t popOr(std::vector<std::size_t>& stack, std::size_t otherwise)
    {
        if (stack.empty())
            return otherwise;
        const std::size_t top = stack.back();
        stack.pop_back();
        return top;
    }

    void sendTo(const std::string& file, std::size_t first)
    {
        const auto isSent = [&](const ShellCommand& each) {
            return each.output || each.isCaptured != (m_depth > 0);
        };
        for (std::size_t index = first; index < m_commands.size(); ++index) {
            if (!isSent(m_commands[index]))
                m_commands[index].output = file;
        }
    }

    Open start()
    {
        m_commands.push_back({.isCaptured = m_depth > 0});
        return {m_commands.size() - 1, m_commands.size() - 1};
    }

    Open next(const Open& open)
    {
        finish(open);
        return start();
    }

    void finish(const Open& open)
    {
        ShellCommand& command = m_commands[open.index];
        if (command.words.empty())
            return;
        const std::string& name = command.words.front().text;
        if (name == "tee") {
            command.output = command.words.back().text;
            sendTo(*command.output, open.pipedFrom.value_or(open.first));
        }
        if (isAnyOf(name, declarers) ||
            std::ranges::all_of(command.words, isAssignment, &LinedText::text)) {
            for (const LinedText& word : command.words)
                m_words.noteAssignment(word);
        }
    }

    WordReader m_words;
    std::deque<ShellCommand> m_commands;
    std::vector<std::size_t> m_groups; // the first command of each that is open
    std::vector<AwaitedDocument> m_awaited;
    int m_depth = 0;
};

} // namespace

std::vector<ShellCommand> commandsOf(const LinedText& script)
{
    return ScriptReader(script).read();
}

} // namespace assay::bounds
