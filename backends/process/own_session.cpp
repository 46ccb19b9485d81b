#include "backends/process/own_session.h"

#include "model/message/error.h"
#include "model/message/texts/process.def"

#include <fcntl.h>
#include <spawn.h>
#include <system_error>

namespace assay {

pid_t startInOwnSession(std::vector<std::string> arguments, const Descriptor& input,
                        const Path& log)
{
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input.isOpen())
        posix_spawn_file_actions_adddup2(&files, input.number(), STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t id = 0;
    const int problem =
        posix_spawn(&id, pointers.front(), &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (problem != 0)
        throw Error(
            ErrorKind::CannotRun,
            text::processCannotStart(arguments.front(), std::generic_category().message(problem)));
    return id;
}

} // namespace assay
