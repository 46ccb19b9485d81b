#include "backends/process/descriptor.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/spawned.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <fcntl.h>

namespace assay::test {
namespace {

std::string shownOnTerminal(const std::string& noColour, const Words& arguments)
{
    const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    REQUIRE(unlockpt(terminal.number()) == 0);
    Words command = assayCommand(arguments);
    command.insert(command.begin(), {"env", "TERM=xterm", "NO_COLOR=" + noColour});
    const Spawned assay(command, ptsname(terminal.number()));

    std::string shown;
    for (char letter = 0; read(terminal.number(), &letter, 1) == 1;)
        shown += letter;
    return shown;
}

TEST_CASE("there is colour on a terminal, but not under NO_COLOR or in a pipe")
{
    CHECK(mentions(shownOnTerminal("", {"gates"}), "\x1b["));
    for (const std::string& plain :
         {shownOnTerminal("1", {"gates"}), Workspace().run({"gates"}).output}) {
        CHECK(mentions(plain, "Lifetime"));
        CHECK_FALSE(mentions(plain, "\x1b"));
    }
}

TEST_CASE("progress is drawn on a terminal, and nowhere else")
{
    const Workspace workspace;
    const Words arguments{"batch", "--example", "--budget", "1", "-o", workspace / "project"};
    CHECK(mentions(shownOnTerminal("1", arguments), "\r["));
    CHECK(workspace.run(arguments).errors.empty());
}

TEST_CASE("control characters in a plan or a file's name are never printed")
{
    const std::string steering = "\x1b]0;title\x07\xc2\x9b\x7f";
    Plan plan = leakingPlan();
    plan.name = "odd" + steering;
    const Workspace workspace;
    const std::string file = workspace.save(plan);

    for (const std::string& printed : {workspace.run({"validate", file}).output,
                                       workspace.run({"validate", file, "--json"}).output,
                                       workspace.run({"validate", plan.name}).errors}) {
        CHECK(mentions(printed, "odd"));
        CHECK(printed.find_first_of("\x1b\x07\x9b\x7f") == std::string::npos);
    }
    CHECK(workspace.ask({"validate", file}).json.at("name") == plan.name);
}

TEST_CASE("output that cannot be written is a failure")
{
    CHECK(Spawned(assayCommand({"gates"}), "/dev/full").wait().exitCode == 3);
}

} // namespace
} // namespace assay::test
