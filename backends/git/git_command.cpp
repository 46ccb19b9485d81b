#include "backends/git/git_command.h"

#include "backends/process/process.h"
#include "backends/process/tool.h"

#include <cstdlib>

namespace assay {
namespace {

const Tool gitTool{{"git"}, "git"};

} // namespace

bool hasGit()
{
    return gitTool.find().has_value();
}

// No hook runs. Inside one of the user's hooks the environment names their repository, so none of
// it is passed on but what finds their configuration.
Command gitCommand(const Path& folder, const std::vector<std::string>& words)
{
    Command command{.arguments = {gitTool.require(), "-c", "core.hooksPath=/dev/null", "-c",
                                  "core.fsmonitor=false", "-C", folder},
                    .environment = {{"LC_ALL", "C"}},
                    .inheritsEnvironment = false};
    command.arguments.insert(command.arguments.end(), words.begin(), words.end());
    for (const char* name : {"PATH", "HOME", "XDG_CONFIG_HOME"}) {
        if (const char* value = std::getenv(name))
            command.environment[name] = value;
    }
    return command;
}

std::string outputOfGit(const Command& command, const Message& failure, const std::stop_token& stop)
{
    RunResult result = runProcess(command, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::BadInput, failure, {command.arguments, result.errors});
    return std::move(result.output);
}

} // namespace assay
