// A Dockerfile's variables and commands. An image that starts nothing is only built in.
#include "engine/audit/bounds/build_files.h"
#include "engine/run/lines.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay::bounds {
namespace {

struct Instruction {
    std::string keyword; // in lower case
    LinedText arguments;
};

// The delimiter of the here-document that an instruction opens; empty if it opens none.
std::string delimiterIn(const std::string& arguments)
{
    const std::size_t at = arguments.find("<<");
    if (at == std::string::npos)
        return {};
    const std::string rest =
        arguments.substr(std::min(arguments.find_first_not_of("-'\" ", at + 2), arguments.size()));
    const std::string name(rest.begin(), std::ranges::find_if_not(rest, isWordCharacter));
    return name.find_first_not_of("0123456789") == std::string::npos ? "" : name;
}

// Unlike the shell, Docker drops a line of comment from the middle of a continued one.
std::vector<Instruction> instructionsOf(const LinedText& text)
{
    std::vector<Instruction> instructions;
    bool continues = false;
    std::string delimiter;
    for (const LinedText& written : text.split("\n")) {
        LinedText line = written.trimmed();
        if (!delimiter.empty()) {
            instructions.back().arguments.add('\n', written.lines.front());
            instructions.back().arguments.add(written);
            delimiter = line.text == delimiter ? "" : delimiter;
            continue;
        }
        if (line.text.empty() || line.text.starts_with('#'))
            continue;
        if (continues) {
            line = written.part(0, written.text.find_last_not_of(" \t") + 1);
        } else {
            const std::size_t end = line.text.find_first_of(" \t");
            instructions.push_back({lowered(line.text.substr(0, end))});
            line = line.part(end);
        }
        continues = line.text.ends_with('\\');
        instructions.back().arguments.add(line.part(0, line.text.size() - (continues ? 1 : 0)));
        if (!continues)
            delimiter = delimiterIn(instructions.back().arguments.text);
    }
    return instructions;
}

bool startsContainer(const Instruction& instruction)
{
    return isAnyOf(instruction.keyword, words("cmd", "entrypoint"));
}

LinedText asScript(const Instruction& instruction)
{
    LinedText script = instruction.arguments.trimmed();
    if (instruction.keyword == "run" && script.text.starts_with("<<"))
        return script.part(script.text.find('\n'));
    if (script.text.starts_with("[\"")) // a list of words, in JSON
        std::ranges::replace_if(
            script.text, [](char each) { return each == ',' || each == ']'; }, ' ');
    const std::size_t end = script.text.find_first_of("= \t");
    if (instruction.keyword != "env" || end == std::string::npos || script.text[end] == '=')
        return script;
    // The older form is `ENV NAME VALUE`.
    LinedText assignment = script.part(0, end);
    assignment.add('=', script.lines[end]);
    assignment.add(script.part(end).trimmed());
    return assignment;
}

} // namespace

Bounds inDockerfile(const LinedText& text)
{
    const std::vector<Instruction> instructions = instructionsOf(text);
    const bool isRun = std::ranges::any_of(instructions, startsContainer);
    Bounds bounds;
    for (const Instruction& each : instructions) {
        const bool lasts = startsContainer(each) || (isRun && each.keyword == "env");
        if (lasts || isAnyOf(each.keyword, words("run", "env", "arg")))
            append(bounds,
                   inScript(asScript(each), lasts ? BoundScope::Fuzzing : BoundScope::Building));
    }
    return bounds;
}

} // namespace assay::bounds
