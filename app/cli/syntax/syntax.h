// What a verb accepts, as data: the parser and the help page both read it.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"

#include <charconv>
#include <limits>

namespace assay::cli {

using Words = std::vector<std::string>;

// Is handed each value that the user gave.
using Take = std::function<void(const std::string&)>;

enum class Repeats { No, Yes };

struct Operand {
    std::string name;
    Message help;
    Take take;
    Repeats repeats = Repeats::No;
};

struct Flag {
    std::string names; // `-o,--out`
    std::string value; // its name in the help; empty for a switch
    Message help;      // empty hides the flag
    Take take;
    Repeats repeats = Repeats::No;
};

struct Syntax {
    std::vector<Operand> operands;
    std::vector<Flag> flags;

    void add(const std::vector<Flag>& more) { flags.insert(flags.end(), more.begin(), more.end()); }
};

Take into(std::string& value);
Take into(Path& value);
Take into(Words& values);
Take into(bool& isOn);

// Harness Forge's flag for something that Assay cannot do. Giving it ends the command with exit 3.
Flag unsupported(const std::string& name, const std::string& value, const Message& why);

Error badNumber(const std::string& flag, const std::string& given, const std::string& lowest,
                const std::string& highest);

template <class Number>
Flag numberFlag(const std::string& names, const std::string& value, Message help, Number& number,
                Number lowest = 0, Number highest = std::numeric_limits<Number>::max())
{
    const auto take = [=, &number](const std::string& given) {
        const char* last = given.data() + given.size();
        const auto [end, problem] = std::from_chars(given.data(), last, number);
        const bool inRange = number >= lowest && number <= highest;
        if (problem != std::errc() || end != last || !inRange) {
            throw badNumber(names, given, std::to_string(static_cast<std::uint64_t>(lowest)),
                            std::to_string(static_cast<std::uint64_t>(highest)));
        }
    };
    return {names, value, std::move(help), take};
}

} // namespace assay::cli
