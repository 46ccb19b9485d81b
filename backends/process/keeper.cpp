#include "backends/process/keeper.h"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace assay {
namespace {

constexpr int lifeline = 3;

// Whatever else Assay had open, other programs' pipes among it, must not be held open from here.
void keepOnly(std::array<int, 4> descriptors)
{
    const int count = static_cast<int>(descriptors.size());
    for (int& descriptor : descriptors)
        descriptor = fcntl(descriptor, F_DUPFD, count);
    for (int number = 0; number < count; ++number)
        dup2(descriptors[static_cast<std::size_t>(number)], number);
    closefrom(count);
    fcntl(lifeline, F_SETFD, FD_CLOEXEC);
}

// So that no program can read the user's terminal or type into it. A new session would do that too,
// but Linux schedules each session as a group of its own, which undoes the job's low priority.
void giveUpTerminal()
{
    const int terminal = open("/dev/tty", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    const bool detached = terminal < 0 ? errno == ENXIO : ioctl(terminal, TIOCNOTTY) == 0;
    if (terminal >= 0)
        close(terminal);
    if (detached)
        setpgid(0, 0); // so that a kill of Assay's group spares it
    else
        setsid();
}

void becomeKeeper()
{
    giveUpTerminal();
    prctl(PR_SET_NAME, "process-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (int number = 1; number < NSIG; ++number)
        signal(number, SIG_DFL);
}

// A program writes no core files unless a limit allows them.
bool applyLimits(std::span<const KernelLimit> limits)
{
    rlimit coreFiles{0, 0};
    for (const KernelLimit& limit : limits) {
        const rlimit both{limit.value, limit.value};
        if (limit.resource == RLIMIT_CORE)
            coreFiles = both;
        else if (setrlimit(limit.resource, &both) != 0)
            return false;
    }
    return setrlimit(RLIMIT_CORE, &coreFiles) == 0;
}

// Returns only if it failed.
void becomeProgram(const Launch& launch)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (launch.fixesAddresses)
        personality(ADDR_NO_RANDOMIZE);
    if (!applyLimits(launch.limits))
        return;
    if (launch.workFolder == nullptr || chdir(launch.workFolder) == 0)
        execve(launch.program, launch.arguments, launch.environment);
}

pid_t start(const Launch& launch, volatile int& error)
{
    const pid_t program = vfork();
    if (program == 0) {
        becomeProgram(launch);
        error = errno;
        _exit(127);
    }
    if (program < 0)
        error = errno;
    return program;
}

// Leaves it unreaped, so that its id, which is also its group's, cannot go to another process.
bool hasEnded(pid_t program)
{
    siginfo_t ended{};
    return waitid(P_PID, static_cast<id_t>(program), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid != 0;
}

// Returns false if the lifeline was shut.
bool passOnSignal(pid_t program)
{
    unsigned char number = 0;
    if (read(lifeline, &number, 1) != 1)
        return false;
    kill(-program, number);
    return true;
}

void awaitEndOrHangUp(pid_t program)
{
    sigset_t childEnded;
    sigemptyset(&childEnded);
    sigaddset(&childEnded, SIGCHLD);
    std::array<pollfd, 2> watched{
        {{lifeline, POLLIN, 0}, {signalfd(-1, &childEnded, SFD_NONBLOCK), POLLIN, 0}}};
    constexpr int recheckMilliseconds = 1000;
    while (!hasEnded(program)) {
        poll(watched.data(), watched.size(), recheckMilliseconds);
        if (watched[0].revents != 0 && !passOnSignal(program))
            return;
        signalfd_siginfo taken{};
        while (read(watched[1].fd, &taken, sizeof taken) > 0) {
        }
    }
}

// Returns whether there were any.
bool killChildren()
{
    std::array<char, 4096> list{};
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const ssize_t size = read(file, list.data(), list.size());
    close(file);
    bool killed = false;
    pid_t child = 0;
    for (ssize_t at = 0; at < size; ++at) {
        const char digit = list[static_cast<std::size_t>(at)];
        if (digit != ' ') {
            child = child * 10 + (digit - '0');
            continue;
        }
        killed = (child > 0 && kill(child, SIGKILL) == 0) || killed;
        child = 0;
    }
    return killed;
}

// A descendant that left the group becomes the keeper's child when its own parent dies.
void endEverything(pid_t program, KeeperReport& report)
{
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &report.waitStatus, 0);
    report.hadOrphans = waitpid(-1, nullptr, WNOHANG) >= 0;
    while (waitpid(-1, nullptr, WNOHANG) >= 0 && killChildren())
        waitpid(-1, nullptr, 0);
}

} // namespace

void keep(const Launch& launch)
{
    keepOnly(launch.descriptors);
    becomeKeeper();
    KeeperReport report;
    const pid_t program = start(launch, report.startError);
    close(STDIN_FILENO); // so that whoever feeds the program learns when it stops reading
    if (program > 0) {
        awaitEndOrHangUp(program);
        endEverything(program, report);
    }
    // Closing a socket that has unread bytes would cost the other end the report.
    unsigned char lateSignal = 0;
    shutdown(lifeline, SHUT_RD);
    while (recv(lifeline, &lateSignal, 1, MSG_DONTWAIT) == 1) {
    }
    send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
    _exit(0);
}

} // namespace assay
