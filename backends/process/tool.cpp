#include "backends/process/tool.h"

#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/process.def"

namespace assay {

std::optional<Path> Tool::find() const
{
    return findProgram(names);
}

Path Tool::require() const
{
    if (const auto found = find())
        return *found;
    throw Error(ErrorKind::CannotRun, text::toolNotInstalled(names.front(), package));
}

std::string Tool::version(const std::stop_token& stop) const
{
    try {
        const RunResult result = runProcess(
            {.arguments = {require(), "--version"}, .limits = {.time = Seconds(60)}}, stop);
        for (const std::string_view line : linesOf(result.output)) {
            if (result.succeeded() && line.find_first_of("0123456789") != std::string_view::npos)
                return std::string(line.substr(line.find_first_not_of(' ')));
        }
        return {};
    } catch (const Error&) {
        return {};
    }
}

ToolStatus Tool::status(std::string name, bool required, Message costIfAbsent,
                        const std::stop_token& stop) const
{
    const std::string line = version(stop);
    return {.name = std::move(name),
            .present = !line.empty(),
            .required = required,
            .path = find().value_or(Path()),
            .version = line,
            .package = package,
            .costIfAbsent = std::move(costIfAbsent)};
}

} // namespace assay
