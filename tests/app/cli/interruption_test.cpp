#include "app/wiring/wiring.h"
#include "engine/project/project.h"
#include "tests/app/cli/workspace.h"
#include "tests/support/example_library.h"
#include "tests/support/spawned.h"

#include <doctest/doctest.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

namespace assay::test {
namespace {

// The command lines of the processes that name something in the workspace.
Words processesIn(const Workspace& workspace)
{
    Words found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::ostringstream line;
        line << std::ifstream(entry.path() / "cmdline").rdbuf();
        if (mentions(line.view(), workspace.path().string()))
            found.push_back(line.str());
    }
    return found;
}

bool isFuzzingIn(const Workspace& workspace)
{
    return std::ranges::any_of(processesIn(workspace),
                               [](const std::string& line) { return mentions(line, "-max_len="); });
}

bool comesTrue(const std::function<bool()>& condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

std::vector<Standing> certifiedPlansIn(const Path& folder)
{
    const auto project = wireBackends().openProject(folder, OpenMode::Existing);
    std::vector<Standing> rows = project->standings(project->targets().at(0).id);
    std::erase_if(rows, [](const Standing& row) { return !row.verdict; });
    return rows;
}

TEST_CASE("Ctrl-C and SIGTERM end a campaign, and leave no process")
{
    const Workspace workspace;
    const Path plan = workspace / workspace.save(examplePlan(Defect::Repaired));
    for (const int signal : {SIGINT, SIGTERM}) {
        Spawned assay(assayCommand({"certify", plan, "--campaign-seconds", "300", "-o",
                                    workspace / "project", "--json"}),
                      workspace / "printed");
        REQUIRE(comesTrue([&] { return isFuzzingIn(workspace); }));
        assay.send(signal);

        CHECK(assay.wait().exitCode == 128 + signal);
        CHECK(processesIn(workspace).empty());
        CHECK(mentions(readText(workspace / "printed"), R"("error": "Cancelled)"));
    }
}

TEST_CASE("kill -9 in mid-batch leaves no process, and a project with its finished results")
{
    const Workspace workspace;
    const Path folder = workspace / "project";
    // With no defect to find, its harness gets a second, long campaign once it has a certificate.
    writeFile(workspace / "count.h", "int count_lines(const char *text);\n");
    writeFile(workspace / "count.c", "int count_lines(const char *text) {\n"
                                     "  int lines = 0;\n"
                                     "  while (*text) lines += *text++ == 10;\n"
                                     "  return lines;\n"
                                     "}\n");
    Spawned assay(assayCommand({"batch", workspace / "count.h", "--source", workspace / "count.c",
                                "--budget", "90", "--jobs", "1", "-o", folder}));
    REQUIRE(comesTrue([&] { return isFuzzingIn(workspace) && !certifiedPlansIn(folder).empty(); }));
    const std::size_t finished = certifiedPlansIn(folder).size();
    assay.send(SIGKILL);
    REQUIRE(assay.wait().exitCode == 128 + SIGKILL);
    CHECK(comesTrue([&] { return processesIn(workspace).empty(); }));

    const std::vector<Standing> kept = certifiedPlansIn(folder);
    CHECK(kept.size() >= finished);
    const auto project = wireBackends().openProject(folder, OpenMode::Existing);
    for (const Standing& row : kept) {
        CHECK(project->certificate(row.id).value().certificate.plan == row.name);
        CHECK(workspace.ask({"validate", project->plan(row.id).value().file}).exitCode == 0);
    }
}

} // namespace
} // namespace assay::test
