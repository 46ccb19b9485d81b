#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "tests/backends/sqlite/sample_project.h"
#include "tests/support/failure.h"
#include "tests/support/sample_certificate.h"

#include <doctest/doctest.h>

using namespace assay;
using namespace assay::test;

namespace {

bool someFileHolds(const Path& folder, std::string_view bytes)
{
    return std::ranges::any_of(std::filesystem::directory_iterator(folder),
                               [&](const Path& file) { return readBytes(file) == bytes; });
}

} // namespace

TEST_CASE_FIXTURE(SampleProject, "a target that is saved again keeps its row, API model and plans")
{
    CHECK(!project->api(target));
    const Api api{.macros = {{"MOST", 9}}};
    project->saveApi(target, api);
    add(planNamed("p"));
    Target changed = exampleTarget();
    changed.cflags = {"-DQUOTE='; DROP TABLE plans; --"};
    CHECK(project->saveTarget({.name = "asked"}, changed) == target);

    reopen();
    REQUIRE(project->targets().size() == 1);
    CHECK(project->targets()[0].target == changed);
    CHECK(project->targets()[0].request.name == "asked");
    CHECK(project->api(target) == api);
    CHECK(project->standings(target).size() == 1);
}

TEST_CASE_FIXTURE(SampleProject, "a plan is stored with a file that stays inside the project")
{
    const Plan plan = planNamed("../../caf\xE9");
    const StoredPlan stored = add(plan);
    CHECK(project->plan(stored.id)->plan == plan);
    CHECK(readPlanFile(stored.file) == plan);
    CHECK(stored.file.lexically_normal().parent_path().parent_path() == folder / "plans");
}

TEST_CASE_FIXTURE(SampleProject, "adding again replaces an untouched plan and spares an edited one")
{
    const PlanId id = add(planNamed("p", "first")).id;
    CHECK(add(planNamed("p", "first")).id == id);
    CHECK(add(planNamed("p", "second")).id == id);

    project->updatePlan(id, gated(planNamed("p", "mine")));
    const StoredPlan beside = add(planNamed("p", "third"));
    CHECK(beside.plan.name == "p_2");
    CHECK(add(planNamed("p", "fourth")).id == beside.id);
    CHECK(project->plan(id)->plan.notes == "mine");
}

TEST_CASE_FIXTURE(SampleProject, "namesakes that are added together are both kept")
{
    const std::vector plans{gated(planNamed("p", "one")), gated(planNamed("p", "two"))};
    project->addPlans(target, plans);
    const auto again = project->addPlans(target, plans);
    CHECK(project->standings(target).size() == 2);
    CHECK(project->plan(again[0].id)->plan.notes == "one");
    CHECK(project->plan(again[1].id)->plan.notes == "two");
}

TEST_CASE_FIXTURE(SampleProject, "a rename moves the file, and is refused if the name is taken")
{
    const StoredPlan first = add(planNamed("a"));
    add(planNamed("b"));
    CHECK(failureOf([&] { project->updatePlan(first.id, gated(planNamed("b"))); }) ==
          test::Mentioning("already has a plan named b"));
    CHECK(project->updatePlan(first.id, gated(planNamed("c"))).file.filename() == "c.plan.json");
    CHECK(!std::filesystem::exists(first.file));
}

TEST_CASE_FIXTURE(SampleProject, "a removed plan is gone, and its id is never given to another")
{
    const StoredPlan stored = add(planNamed("p"));
    const Path certificate = project->saveCertificate(stored.id, sampleCertificate(stored.plan));
    project->removePlan(stored.id);
    CHECK(add(planNamed("q")).id != stored.id);
    CHECK(!(project->plan(stored.id) || project->standing(stored.id)));
    CHECK(std::filesystem::exists(certificate));
    CHECK_THROWS_AS(project->updatePlan(stored.id, gated(stored.plan)), Error);
}

TEST_CASE_FIXTURE(SampleProject, "an edit makes a certificate stale, and undoing it makes it fresh")
{
    const StoredPlan stored = add(planNamed("p"));
    const Certificate certificate = sampleCertificate(stored.plan);
    const Path file = project->saveCertificate(stored.id, certificate);
    project->setShipped(stored.id, true);
    CHECK(parseCertificate(readText(file), "c") == certificate);
    Standing expected = standingOf(stored.plan, validate(stored.plan), &certificate);
    expected.id = stored.id;
    expected.shipped = true;
    CHECK(project->standing(stored.id) == expected);

    const Plan edited = planNamed("p", "edited");
    project->updatePlan(stored.id, gated(edited));
    CHECK(project->standing(stored.id)->stale);
    CHECK(!project->standing(stored.id)->edges);
    CHECK(!project->standing(stored.id)->shipped);
    project->saveCertificate(stored.id, sampleCertificate(edited, 7));
    CHECK(project->standing(stored.id)->edges == 7);

    project->updatePlan(stored.id, gated(stored.plan));
    CHECK(project->standings(target) == std::vector{expected});
    CHECK(project->certificate(stored.id)->certificate == certificate);
}

TEST_CASE_FIXTURE(SampleProject, "a hand edit of a plan's file is taken up and gated")
{
    const StoredPlan stored = add(planNamed("p"));
    Plan byHand = stored.plan;
    byHand.slices.clear();
    writeFile(stored.file, planToJson(byHand));

    CHECK(add(stored.plan).plan.name == "p_2");
    CHECK(add(byHand).id == stored.id);
    CHECK(project->plan(stored.id)->plan == byHand);
    CHECK(project->standing(stored.id)->blocks > 0);
}

TEST_CASE_FIXTURE(SampleProject, "a hand edit that does not parse is never destroyed")
{
    const StoredPlan stored = add(planNamed("p"));
    writeFile(stored.file, "{ half done");
    CHECK(project->plan(stored.id)->plan == stored.plan);

    SUBCASE("by a new proposal")
    {
        add(planNamed("p", "newer"));
    }
    SUBCASE("by an edit")
    {
        project->updatePlan(stored.id, gated(planNamed("p", "newer")));
    }
    SUBCASE("by a rename")
    {
        project->updatePlan(stored.id, gated(planNamed("q")));
    }
    SUBCASE("by removal")
    {
        project->removePlan(stored.id);
    }
    CHECK(someFileHolds(stored.file.parent_path(), "{ half done"));
}

TEST_CASE_FIXTURE(SampleProject, "a plan's file that was deleted comes back")
{
    const StoredPlan stored = add(planNamed("p"));
    std::filesystem::remove_all(folder / "plans");
    CHECK(readPlanFile(project->plan(stored.id)->file) == stored.plan);
}

TEST_CASE_FIXTURE(SampleProject, "kept bytes have one relative path, named by their content")
{
    const std::string bytes("a\0b", 3);
    const Path kept = project->keepFile(bytes);
    CHECK(kept.is_relative());
    CHECK(readBytes(folder / kept) == bytes);
    CHECK(project->keepFile(bytes) == kept);
    CHECK(project->keepFile("other") != kept);
}
