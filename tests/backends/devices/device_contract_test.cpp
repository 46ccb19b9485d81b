// What every Device must do. A new one is a line in allDevices().
#include "backends/devices/local_device.h"

#include <csignal>
#include <cstdlib>
#include <doctest/doctest.h>
#include <unistd.h>

namespace assay {
namespace {

std::vector<std::shared_ptr<Device>> allDevices()
{
    return {std::make_shared<LocalDevice>(Sandboxing::WhereItWorks),
            std::make_shared<LocalDevice>(Sandboxing::Off)};
}

Command shell(const std::string& script, const Path& folder = {})
{
    return {.arguments = {"/bin/sh", "-c", script}, .workFolder = folder};
}

TEST_CASE("a target reads and writes files in its work folder")
{
    for (const auto& device : allDevices()) {
        const ScratchFolder parent;
        const Path folder = parent / "été folder";
        writeFile(folder / "in", "bytes");
        CHECK(device->run(shell("cat in > \"$TMPDIR/out\"", folder), {}).succeeded());
        CHECK(readBytes(folder / "out") == "bytes");
    }
}

TEST_CASE("a target can be run from a project in shared memory")
{
    const ScratchFolder project("/dev/shm");
    const Path program = project / "harness";
    std::filesystem::copy_file("/bin/sh", program);
    if (access(program.c_str(), X_OK) != 0) // it is mounted noexec
        return;
    for (const auto& device : allDevices())
        CHECK(device->run({.arguments = {program, "-c", "echo ran"}}, {}).output == "ran\n");
}

TEST_CASE("a target sees the variables that it is given and none of the user's")
{
    setenv("PRIVATE_TO_THE_USER", "yes", 1);
    for (const auto& device : allDevices()) {
        Command command = shell("echo \"$GIVEN-$PRIVATE_TO_THE_USER\"");
        command.environment = {{"GIVEN", "given"}};
        CHECK(device->run(command, {}).output == "given-\n");
    }
}

TEST_CASE("an exit, a signal and a timeout are told apart")
{
    for (const auto& device : allDevices()) {
        CHECK(device->run(shell("exit 3"), {}).code == 3);

        const RunResult crashed = device->run(shell("kill -SEGV $$"), {});
        CHECK(crashed.ending == Ending::Signalled);
        CHECK(crashed.code == SIGSEGV);

        Command slow = shell("sleep 300");
        slow.limits.time = Seconds(0.1);
        CHECK(device->run(slow, {}).ending == Ending::TimedOut);
    }
}

TEST_CASE("a started program answers as it goes, and a stop loses none of its words")
{
    constexpr Seconds patience{300};
    for (const auto& device : allDevices()) {
        const auto talk = device->start(shell("read word; echo $word$word; echo bye >&2; exit 4"));
        std::stop_source cancel;
        cancel.request_stop();
        CHECK_THROWS_AS(talk->receive(1, patience, cancel.get_token()), Cancelled);
        CHECK(talk->send("ab\n", patience));
        CHECK(talk->receive(3, patience, {}).value_or("") == "aba");
        CHECK(talk->receive(2, patience, {}).value_or("") == "b\n");
        CHECK_FALSE(talk->receive(1, patience, {}));
        CHECK_FALSE(talk->send("more", patience));
        const RunResult result = talk->finish();
        CHECK(result.code == 4);
        CHECK(result.errors == "bye\n");

        const auto silent = device->start(shell("sleep 300"));
        CHECK_FALSE(silent->receive(1, Seconds(0.1), {}));
        CHECK(silent->finish().ending == Ending::TimedOut);
    }
}

TEST_CASE("a missing program is an error, and a stop is a cancel")
{
    for (const auto& device : allDevices()) {
        CHECK_THROWS_AS(device->run({.arguments = {"/no/such/program"}}, {}), Error);

        std::stop_source cancel;
        Command command = shell("echo started >&2; sleep 300");
        command.onErrorLine = [&](std::string_view) { cancel.request_stop(); };
        CHECK_THROWS_AS(device->run(command, cancel.get_token()), Cancelled);
    }
}

TEST_CASE("a device says that it is sandboxed exactly when it confines a target")
{
    const Path ownNetwork = std::filesystem::read_symlink("/proc/self/ns/net");
    for (const auto& device : allDevices()) {
        const ScratchFolder outside;
        Command command = shell("touch \"$OUTSIDE/file\"; readlink /proc/self/ns/net");
        command.environment = {{"OUTSIDE", outside.path()}};
        const bool sharesNetwork = device->run(command, {}).output == ownNetwork.string() + "\n";
        CHECK(std::filesystem::exists(outside / "file") != device->sandboxed());
        CHECK(sharesNetwork != device->sandboxed());
    }
}

} // namespace
} // namespace assay
