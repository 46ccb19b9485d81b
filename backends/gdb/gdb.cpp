#include "backends/gdb/gdb.h"

#include "backends/process/process.h"
#include "backends/process/tool.h"
#include "model/file/shell_words.h"
#include "model/message/texts/followup.def"

namespace assay {

std::vector<std::string> Gdb::commandFor(const std::vector<std::string>& program,
                                         const Path& standardInput) const
{
    // Gdb hands the rest of a `run` to a shell.
    std::string run = "run " + shellLine({program.begin() + 1, program.end()});
    if (!standardInput.empty())
        run += " < " + shellQuoted(standardInput.string());
    const Tool gdb{{"gdb"}, "gdb"};
    return {gdb.require(), "-quiet", "-ex", run, "-ex", "backtrace", "-se", program.front()};
}

void Gdb::openInTerminal(const Path& script, const std::stop_token& stop) const
{
    const Tool terminal{{"x-terminal-emulator", "konsole", "xterm"}, "xterm"};

    // Some terminals split their one argument into words, so it is a name with no folder.
    const Command command{
        .arguments = {terminal.require(), "-e", "./" + script.filename().string()},
        .workFolder = script.parent_path(),
        .limits = {.time = std::chrono::days(7)}};
    const RunResult result = runProcess(command, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::CannotRun, text::debugNoTerminal(script),
                    {command.arguments, result.errors});
}

} // namespace assay
