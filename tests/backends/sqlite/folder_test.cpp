#include "backends/sqlite/database.h"
#include "engine/project/file_name.h"
#include "model/format/plan_file.h"
#include "tests/backends/sqlite/sample_project.h"
#include "tests/support/failure.h"
#include "tests/support/sample_certificate.h"

#include <csignal>
#include <doctest/doctest.h>
#include <future>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace assay;
using namespace assay::test;
namespace fs = std::filesystem;

namespace {

// No database may be open, because a connection must not cross a fork.
pid_t startChild(const std::function<bool()>& work)
{
    const pid_t child = fork();
    if (child == 0) {
        bool succeeded = false;
        failureOf([&] { succeeded = work(); });
        _exit(succeeded ? 0 : 1);
    }
    REQUIRE(child > 0);
    return child;
}

bool succeeds(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

void addCertified(Project& project, TargetId target, const std::string& name)
{
    const StoredPlan stored = project.addPlans(target, {{gated(planNamed(name))}}).at(0);
    project.saveCertificate(stored.id, sampleCertificate(stored.plan));
}

Plan planInside(const Path& folder, const Path& outside)
{
    Plan plan = planNamed("p");
    plan.target.sources = {folder / "lib/a.c", outside.string() + "2/b.c", "/x" + outside.string()};
    plan.target.includeDirs = {folder};
    plan.target.cflags = {"-I" + (folder / "lib").string()};
    return plan;
}

} // namespace

TEST_CASE_FIXTURE(SampleProject, "a writer that is killed leaves every result that it had finished")
{
    project.reset();
    std::array<int, 2> finished{};
    REQUIRE(pipe(finished.data()) == 0);
    const pid_t writer = startChild([&] {
        reopen();
        for (int number = 0; number < 10'000; ++number) {
            addCertified(*project, target, "p" + std::to_string(number));
            if (write(finished[1], "+", 1) != 1)
                break;
        }
        return false;
    });
    close(finished[1]);
    std::size_t reported = 0;
    for (char mark = 0; read(finished[0], &mark, 1) == 1;) {
        if (++reported == 20)
            kill(writer, SIGKILL);
    }
    close(finished[0]);
    CHECK(!succeeds(writer));
    REQUIRE(reported >= 20);

    reopen();
    const std::vector<Standing> rows = project->standings(target);
    REQUIRE(rows.size() >= reported);
    for (const Standing& row : std::span(rows).first(reported)) {
        CHECK(row.edges == 120);
        CHECK(fs::exists(project->certificate(row.id)->file));
        CHECK(readPlanFile(project->plan(row.id)->file).name == row.name);
    }
    CHECK_NOTHROW(addCertified(*project, target, "afterwards"));
}

TEST_CASE_FIXTURE(SampleProject, "a write that runs out of room says so, and stores none of itself")
{
    add(planNamed("before"));
    project.reset();
    CHECK(succeeds(startChild([&] {
        constexpr rlimit room{64'000, 64'000};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &room);
        reopen();
        std::vector<GatedPlan> plans;
        for (const char* name : {"a", "b", "c", "d", "e"})
            plans.push_back(gated(planNamed(name, std::string(20'000, 'x'))));
        return failureOf([&] { project->addPlans(target, plans); }) == Mentioning("free space");
    })));
    reopen();
    CHECK(project->standings(target).size() == 1);
}

TEST_CASE("several programs, each with several threads, can start and fill one project at once")
{
    const ScratchFolder folder;
    const auto fill = [&] {
        const auto project = openSqliteProject(folder.path(), OpenMode::CreateIfMissing);
        const TargetId target = project->saveTarget({}, exampleTarget());
        const auto addFive = [&](const std::string& prefix) {
            for (const char* name : {"a", "b", "c", "d", "e"})
                addCertified(*project, target, std::to_string(getpid()) + prefix + name);
        };
        auto otherThread = std::async(std::launch::async, addFive, "x");
        addFive("y");
        otherThread.get();
        return true;
    };
    for (const pid_t child : {startChild(fill), startChild(fill), startChild(fill)})
        CHECK(succeeds(child));

    const auto project = openSqliteProject(folder.path(), OpenMode::Existing);
    const auto rows = project->standings(project->targets().at(0).id);
    CHECK(std::ranges::count_if(rows, &Standing::measured) == 30);
}

TEST_CASE_FIXTURE(SampleProject, "the revision changes only when another connection writes")
{
    const std::int64_t before = project->revision();
    add(planNamed("own"));
    const auto other = openSqliteProject(folder, OpenMode::Existing);
    CHECK(project->revision() == before);
    addCertified(*other, target, "theirs");
    CHECK(project->revision() != before);
}

TEST_CASE_FIXTURE(SampleProject, "a moved project follows its own paths and keeps its evidence")
{
    const Path old = folder;
    const StoredPlan stored = add(planInside(old, old));
    project->saveTarget({}, stored.plan.target);
    project->saveCertificate(stored.id, sampleCertificate(stored.plan));
    project.reset();
    folder = scratch / "a \"new\" and much longer name";
    fs::rename(old, folder);
    reopen();

    const Plan moved = planInside(folder, old);
    CHECK(readPlanFile(folder / stored.file.lexically_relative(old)) == moved);
    CHECK(project->plan(stored.id)->plan == moved);
    CHECK(project->targets().at(0).target == moved.target);
    CHECK(project->certificate(stored.id)->certificate == sampleCertificate(moved));
    CHECK(fs::exists(project->certificate(stored.id)->file));
    CHECK(add(moved).id == stored.id);
    CHECK(!project->standing(stored.id)->stale);
}

TEST_CASE_FIXTURE(SampleProject,
                  "a read-only project can be read, and says why it cannot be changed")
{
    const StoredPlan stored = add(planNamed("p"));
    const GatedPlan edited = gated(planNamed("p", "edited"));
    project.reset();
    fs::permissions(scratch.path(), fs::perms(0755));
    fs::permissions(folder, fs::perms(0555));
    CHECK(succeeds(startChild([&] {
        constexpr uid_t nobody = 65534; // permissions do not bind root
        if (geteuid() == 0 && setuid(nobody) != 0)
            return false;
        reopen();
        return project->plan(stored.id)->plan == stored.plan &&
               failureOf([&] { project->updatePlan(stored.id, edited); }) ==
                   Mentioning("read-only");
    })));
    fs::permissions(folder, fs::perms::owner_all);
}

TEST_CASE_FIXTURE(SampleProject, "a database that this release cannot use is refused untouched")
{
    project.reset();
    const Path file = folder / projectFileName;
    const char* cause = "is damaged";
    SUBCASE("a newer one")
    {
        sqlite::Database(file).runScript("PRAGMA user_version = 99");
        cause = "newer release";
    }
    SUBCASE("another program's")
    {
        fs::remove(file);
        sqlite::Database(file).runScript("CREATE TABLE recipes (name)");
        cause = "another program's";
    }
    SUBCASE("one that is cut short")
    {
        fs::resize_file(file, 5000);
    }
    SUBCASE("a text file")
    {
        writeFile(file, std::string(2000, 'x'));
    }

    const std::string before = readBytes(file);
    CHECK(failureOf([&] { openSqliteProject(folder, OpenMode::CreateIfMissing); }) ==
          Mentioning(cause));
    CHECK((readBytes(file) == before));
}

TEST_CASE("a folder with no project, or a file, is not opened and not changed")
{
    const ScratchFolder folder;
    CHECK(failureOf([&] { openSqliteProject(folder.path(), OpenMode::Existing); }) ==
          Mentioning("is not an Assay project"));
    CHECK(fs::is_empty(folder.path()));
    writeFile(folder / "file", "");
    CHECK(failureOf([&] { openSqliteProject(folder / "file", OpenMode::CreateIfMissing); }) ==
          Mentioning("is a file"));
}
