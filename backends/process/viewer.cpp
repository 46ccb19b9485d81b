#include "backends/process/viewer.h"

#include "model/message/error.h"
#include "model/message/texts/process.def"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <system_error>

namespace assay {

Viewer::Viewer(std::vector<std::string> arguments) : m_feed(memfd_create("feed", MFD_CLOEXEC))
{
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& word) { return word.data(); });

    // It holds none of this program's streams open, and Ctrl-C does not reach it.
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, m_feed.number(), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int problem =
        posix_spawn(&m_id, pointers.front(), &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (problem != 0)
        throw Error(
            ErrorKind::CannotRun,
            text::processCannotStart(arguments.front(), std::generic_category().message(problem)));
}

void Viewer::write(std::string_view bytes)
{
    // The file's own offset is the reader's.
    const std::scoped_lock lock(m_mutex);
    m_written +=
        std::max<ssize_t>(0, pwrite(m_feed.number(), bytes.data(), bytes.size(), m_written));
}

bool Viewer::hasFailed() const
{
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(m_id), &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0 && ended.si_status != 0;
}

} // namespace assay
