#include "backends/process/child.h"

#include "model/message/error.h"
#include "model/message/texts/process.def"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace assay {
namespace {

void require(bool succeeded)
{
    if (!succeeded)
        throw Error(ErrorKind::CannotRun,
                    text::processNoResources(std::generic_category().message(errno)));
}

// A file and not a pipe: nothing has to feed it, and a program that never reads it cannot raise
// SIGPIPE in Assay.
Descriptor fileHolding(std::string_view bytes)
{
    Descriptor file(memfd_create("standard-input", MFD_CLOEXEC));
    require(file.isOpen());
    while (!bytes.empty()) {
        const ssize_t written = write(file.number(), bytes.data(), bytes.size());
        require(written > 0);
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    lseek(file.number(), 0, SEEK_SET);
    return file;
}

enum class OurEnd { Reads, Writes };

// These return the child's end.
Descriptor openPipe(Descriptor& ours, OurEnd end)
{
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0);
    if (end == OurEnd::Writes)
        std::swap(ends[0], ends[1]);
    ours = Descriptor(ends[0]);
    fcntl(ours.number(), F_SETFL, O_NONBLOCK);
    return Descriptor(ends[1]);
}

Descriptor openOutlet(Outlet outlet, Descriptor& ours)
{
    if (outlet == Outlet::Captured)
        return openPipe(ours, OurEnd::Reads);
    const int own = outlet == Outlet::OwnOutput ? STDOUT_FILENO : STDERR_FILENO;
    Descriptor theirs(outlet == Outlet::Discarded ? open("/dev/null", O_WRONLY | O_CLOEXEC)
                                                  : fcntl(own, F_DUPFD_CLOEXEC, 0));
    require(theirs.isOpen());
    return theirs;
}

// As write, but a pipe with no reader raises no SIGPIPE.
ssize_t writeQuietly(int descriptor, std::string_view bytes)
{
    sigset_t brokenPipe;
    sigset_t before;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    const int problem = errno;
    const timespec noWait{};
    if (written < static_cast<ssize_t>(bytes.size()))
        sigtimedwait(&brokenPipe, nullptr, &noWait);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    errno = problem;
    return written;
}

Descriptor openLifeline(Descriptor& ours)
{
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    ours = Descriptor(ends[0]);
    return Descriptor(ends[1]);
}

std::vector<std::string> environmentOf(const Command& command)
{
    std::vector<std::string> entries;
    for (char** each = environ; command.inheritsEnvironment && *each != nullptr; ++each) {
        const std::string entry = *each;
        if (!command.environment.contains(entry.substr(0, entry.find('='))))
            entries.push_back(entry);
    }
    for (const auto& [name, value] : command.environment)
        entries.push_back(name + "=" + value);
    return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& words)
{
    std::vector<char*> pointers;
    for (std::string& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

// With signals blocked, so that none of Assay's handlers ever runs in the keeper.
pid_t forkKeeper(const Launch& launch)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t keeper = fork();
    if (keeper == 0)
        keep(launch);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    require(keeper > 0);
    return keeper;
}

std::size_t residentPagesBelow(const std::string& process)
{
    std::size_t total = 0;
    std::error_code gone;
    for (std::filesystem::directory_iterator thread("/proc/" + process + "/task", gone), end;
         !gone && thread != end; thread.increment(gone)) {
        std::ifstream children(thread->path() / "children");
        for (std::string child; children >> child;) {
            std::size_t mapped = 0;
            std::size_t resident = 0;
            std::ifstream("/proc/" + child + "/statm") >> mapped >> resident;
            total += resident + residentPagesBelow(child);
        }
    }
    return total;
}

} // namespace

Child::Child(const Path& program, const Command& command, const Plumbing& plumbing)
{
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environmentOf(command);
    const std::vector<char*> argumentPointers = pointersTo(arguments);
    const std::vector<char*> environmentPointers = pointersTo(environment);
    const Descriptor input =
        plumbing.isFed ? openPipe(m_input, OurEnd::Writes) : fileHolding(command.standardInput);
    const Descriptor output = openOutlet(plumbing.output, m_output);
    const Descriptor errors = openOutlet(plumbing.errors, m_errors);
    const Descriptor lifeline = openLifeline(m_lifeline);
    m_keeper = forkKeeper(
        {.program = program.c_str(),
         .arguments = argumentPointers.data(),
         .environment = environmentPointers.data(),
         .workFolder = command.workFolder.empty() ? nullptr : command.workFolder.c_str(),
         .descriptors = {input.number(), output.number(), errors.number(), lifeline.number()},
         .limits = plumbing.limits,
         .fixesAddresses = plumbing.fixesAddresses});
}

Child::~Child()
{
    kill();
    while (waitpid(m_keeper, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::size_t Child::feed(std::string_view bytes)
{
    const ssize_t written = writeQuietly(m_input.number(), bytes);
    if (written < 0 && errno != EAGAIN && errno != EINTR)
        m_input.close();
    return written < 0 ? 0 : static_cast<std::size_t>(written);
}

void Child::signalGroup(int number) const
{
    const auto byte = static_cast<unsigned char>(number);
    send(m_lifeline.number(), &byte, 1, MSG_NOSIGNAL);
}

void Child::kill() const
{
    shutdown(m_lifeline.number(), SHUT_WR);
}

KeeperReport Child::awaitReport() const
{
    // If the keeper itself was killed, the program died with it.
    KeeperReport report{.waitStatus = W_EXITCODE(0, SIGKILL)};
    while (recv(m_lifeline.number(), &report, sizeof report, MSG_WAITALL) < 0 && errno == EINTR) {
    }
    return report;
}

std::size_t Child::residentBytes() const
{
    return residentPagesBelow(std::to_string(m_keeper)) * static_cast<std::size_t>(getpagesize());
}

} // namespace assay
