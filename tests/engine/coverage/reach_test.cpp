#include "engine/coverage/reach.h"

#include "app/wiring/wiring.h"
#include "tests/support/shipped_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

struct Reaching : ShippedLibrary {
    Reach find() const { return findReach(reachRequest(), wireBackends(), {}).reach; }
};

const Export& exportNamed(const Reach& reach, const std::string& name)
{
    const auto found = std::ranges::find(reach.exports, name, &Export::function);
    REQUIRE(found != reach.exports.end());
    return *found;
}

TEST_CASE_FIXTURE(Reaching, "with no project, reach is of all that could be proposed")
{
    const Reach reach = find();
    CHECK(reach.basis == ReachBasis::Proposals);
    CHECK(reach.exports.size() == 5);
    CHECK(exportNamed(reach, "lib_length").status == ReachStatus::Called);
    CHECK(exportNamed(reach, "lib_missing").status == ReachStatus::NotDefined);
    CHECK(exportNamed(reach, "lib_shutdown").status == ReachStatus::NoSite);
    CHECK_FALSE(std::filesystem::exists(request().options.project));
}

TEST_CASE_FIXTURE(Reaching, "a project's plans count until it has a suite")
{
    addPlan();
    const Reach reach = find();
    CHECK(reach.basis == ReachBasis::Plans);
    CHECK(reach.reachable() == 2);
    CHECK(exportNamed(reach, "lib_parse").status == ReachStatus::Called);
    CHECK(exportNamed(reach, "lib_weigh").status == ReachStatus::Indirect);
    CHECK(inWords(exportNamed(reach, "lib_weigh").why) == "A call of lib_parse may lead to it.");
    CHECK(exportNamed(reach, "lib_length").status == ReachStatus::NotInPlans);

    ship({});
    CHECK(find().basis == ReachBasis::Suite);
}

TEST_CASE_FIXTURE(Reaching, "a contract that a wrong call taught is given as the reason")
{
    addPlan();
    Api api = read().api;
    for (ApiFunction& each : api.functions) {
        if (each.function.symbol == "lib_length")
            each.function.contract.learn({claim::NeedsState{}, FactSource::Measured});
    }
    const auto project = wireBackends().openProject(request().options.project, OpenMode::Existing);
    project->saveApi(project->targets().front().id, api);
    const Reach reach = find();
    CHECK(exportNamed(reach, "lib_length").status == ReachStatus::HeldBack);
    CHECK(exportNamed(reach, "lib_length").why.id == "reachTaught");
}

} // namespace
} // namespace assay::test
