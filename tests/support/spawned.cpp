#include "tests/support/spawned.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace assay::test {
namespace {

double secondsOf(const timeval& time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

} // namespace

Spawned::Spawned(std::vector<std::string> arguments, const Path& output)
{
    std::vector<char*> words;
    for (std::string& argument : arguments)
        words.push_back(argument.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int failure = posix_spawnp(&m_id, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category(), arguments[0]);
}

Spawned::~Spawned()
{
    if (m_id != 0) {
        send(SIGKILL);
        wait();
    }
}

void Spawned::send(int signal) const
{
    if (m_id != 0)
        kill(m_id, signal);
}

Spawned::Ended Spawned::wait()
{
    int status = 0;
    rusage usage{};
    wait4(std::exchange(m_id, 0), &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            static_cast<std::size_t>(usage.ru_maxrss) * 1024,
            secondsOf(usage.ru_utime) + secondsOf(usage.ru_stime)};
}

} // namespace assay::test
