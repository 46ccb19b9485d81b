#include "backends/process/process.h"

#include "model/message/error.h"

#include <csignal>
#include <doctest/doctest.h>
#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace assay {
namespace {

using namespace std::chrono_literals;

Command shell(const std::string& script)
{
    return {.arguments = {"sh", "-c", script}};
}

// Leaves a child in its group and one in a session of its own, and writes all three ids to `ids`.
Command family(const ScratchFolder& folder, const std::string& then)
{
    Command command = shell("sleep 300 & a=$!; setsid sh -c 'echo $$ > b; exec sleep 300' & "
                            "until [ -s b ]; do sleep 0.01; done; "
                            "echo $$ $a $(cat b) > new; mv new ids; echo ready >&2; " +
                            then);
    command.workFolder = folder.path();
    return command;
}

int survivorsIn(const ScratchFolder& folder)
{
    std::istringstream ids(readBytes(folder / "ids"));
    int survivors = 0;
    for (pid_t id = 0; ids >> id;)
        survivors += kill(id, 0) == 0 ? 1 : 0;
    return survivors;
}

bool eventually(const std::function<bool()>& holds)
{
    for (int turn = 0; turn < 2000 && !holds(); ++turn)
        std::this_thread::sleep_for(10ms);
    return holds();
}

TEST_CASE("a program gets its input, folder and environment, and its streams and code come back")
{
    const ScratchFolder folder;
    Command command = shell("cat; echo \"$GREETING\" >&2; touch here; exit 7");
    command.standardInput = std::string(300000, 'x');
    command.environment = {{"GREETING", "a b"}};
    command.workFolder = folder.path();

    const RunResult result = runProcess(command, {});

    CHECK(result.ending == Ending::Exited);
    CHECK(result.code == 7);
    CHECK(result.output == command.standardInput);
    CHECK(result.errors == "a b\n");
    CHECK(std::filesystem::exists(folder / "here"));
}

TEST_CASE("a program that never reads its input does not take Assay down")
{
    Command command = shell("exec <&-");
    command.standardInput = std::string(4 * mebibyte, 'x');
    CHECK(runProcess(command, {}).succeeded());
}

TEST_CASE("a crash is told by its signal, and may leave no core file")
{
    const RunResult result = runProcess(shell("ulimit -Hc; kill -SEGV $$"), {});
    CHECK(result.ending == Ending::Signalled);
    CHECK(result.code == SIGSEGV);
    CHECK(result.output == "0\n");
}

TEST_CASE("a program that cannot start is an error that names it")
{
    CHECK_THROWS_WITH_AS(runProcess({.arguments = {"no-such-program"}}, {}),
                         doctest::Contains("no-such-program"), Error);
    CHECK_THROWS_WITH_AS(runProcess({.arguments = {"/no/such/program"}}, {}),
                         doctest::Contains("/no/such/program"), Error);
}

TEST_CASE("past the output limit the start and the end are kept")
{
    Command command = shell("echo first; seq 200000; echo last");
    command.limits.outputBytes = 1000;
    const std::string output = runProcess(command, {}).output;
    CHECK(output.size() == 1000);
    CHECK(output.starts_with("first\n"));
    CHECK(output.ends_with("last\n"));
}

TEST_CASE("the memory limit counts a grandchild")
{
    Command command = shell("head -c 400000000 /dev/zero | tail -c 400000000 | sleep 60");
    command.limits.memoryBytes = 32 * mebibyte;
    CHECK(runProcess(command, {}).ending == Ending::OutOfMemory);
}

TEST_CASE("a program is ended at its time limit")
{
    Command command = shell("sleep 300");
    command.limits.time = 50ms;
    CHECK(runProcess(command, {}).ending == Ending::TimedOut);
}

TEST_CASE("no descendant is left when the program exits")
{
    const ScratchFolder folder;
    CHECK(runProcess(family(folder, "exit 0"), {}).succeeded());
    CHECK(survivorsIn(folder) == 0);
}

TEST_CASE("no descendant is left after a cancel")
{
    const ScratchFolder folder;
    std::stop_source cancel;
    Command command = family(folder, "wait");
    command.onErrorLine = [&](std::string_view) {
        CHECK(survivorsIn(folder) == 3);
        cancel.request_stop();
    };
    CHECK_THROWS_AS(runProcess(command, cancel.get_token()), Cancelled);
    CHECK(survivorsIn(folder) == 0);
}

TEST_CASE("no descendant is left after Assay's whole group is killed with signal 9")
{
    const ScratchFolder folder;
    const pid_t assay = fork();
    if (assay == 0) {
        setpgid(0, 0);
        std::thread([&] { runProcess(family(folder, "wait"), {}); }).join();
        _exit(0);
    }
    REQUIRE(eventually([&] { return std::filesystem::exists(folder / "ids"); }));
    CHECK(survivorsIn(folder) == 3);

    kill(-assay, SIGKILL);
    waitpid(assay, nullptr, 0);

    CHECK(eventually([&] { return survivorsIn(folder) == 0; }));
}

TEST_CASE("programs that run at once get only their own streams")
{
    std::array<std::string, 8> outputs;
    {
        std::vector<std::jthread> threads;
        for (std::string& output : outputs)
            threads.emplace_back([&] { output = runProcess(shell("ls /proc/$$/fd"), {}).output; });
    }
    for (const std::string& output : outputs)
        CHECK(output == "0\n1\n2\n");
}

TEST_CASE("a program cannot open the terminal that Assay runs in")
{
    int terminal = -1;
    const pid_t child = forkpty(&terminal, nullptr, nullptr, nullptr);
    if (child == 0) {
        const bool assayHasIt = open("/dev/tty", O_RDONLY) >= 0;
        const RunResult run = runProcess({.arguments = {"/bin/sh", "-c", "exec </dev/tty"}}, {});
        _exit(assayHasIt && !run.succeeded() ? 0 : 1);
    }
    REQUIRE(child > 0);
    int status = -1;
    waitpid(child, &status, 0);
    close(terminal);
    CHECK(status == 0);
}

} // namespace
} // namespace assay
