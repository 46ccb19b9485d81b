#include "backends/build_systems/dry_run.h"

#include "engine/run/lines.h"
#include "model/file/shell_words.h"

#include <utility>

namespace assay {
namespace {

// Cut at each `;`, `&`, `|` and bracket that is not quoted.
std::vector<std::string> simpleCommandsOf(std::string_view line)
{
    std::vector<std::string> commands(1);
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char next = line[at];
        if (next == '\\' && quote != '\'') {
            commands.back() += line.substr(at++, 2);
        } else if (next == '`' && quote != '\'') {
            at = std::min(line.find('`', at + 1), line.size());
        } else if (quote == 0 && contains(";&|()", line.substr(at, 1))) {
            commands.emplace_back();
        } else {
            if (next == quote || (quote == 0 && (next == '"' || next == '\'')))
                quote = quote == 0 ? next : '\0';
            commands.back() += next;
        }
    }
    return commands;
}

void addLine(std::string_view line, Path folder, std::vector<PrintedCommand>& commands)
{
    for (const std::string& command : simpleCommandsOf(line)) {
        std::vector<std::string> words = splitShellLine(command);
        if (words.size() == 2 && words[0] == "cd")
            folder = absolutePath(folder / words[1]);
        else if (!words.empty() && words[0] != "echo" && words[0] != "printf")
            commands.push_back({folder, std::move(words)});
    }
}

} // namespace

std::vector<PrintedCommand> commandsIn(std::string_view output, const Path& top)
{
    std::vector<PrintedCommand> commands;
    std::vector<Path> folders{top};
    std::string joined;
    for (const std::string_view line : linesOf(output)) {
        if (const auto entered = textAfter(line, ": Entering directory '")) {
            folders.emplace_back(entered->substr(0, entered->rfind('\'')));
        } else if (contains(line, ": Leaving directory '")) {
            folders.resize(std::max<std::size_t>(folders.size() - 1, 1));
        } else if (line.ends_with('\\')) {
            joined += line.substr(0, line.size() - 1);
        } else {
            addLine(std::exchange(joined, {}).append(line), folders.back(), commands);
        }
    }
    return commands;
}

} // namespace assay
