#include "app/wiring/wiring.h"
#include "engine/certify/certify.h"
#include "engine/project/import_plan.h"
#include "tests/support/trap_library.h"
#include "tests/support/wrong_emitter.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Codes = std::vector<std::string>;

const std::vector<Value> input{value::Input{"in"}, value::LengthOf{"in"}};

struct Desk {
    ScratchFolder folder;
    Backends backends = wireBackends();

    void emitInstead(const Plan& plan)
    {
        backends.emitters = {std::make_shared<WrongEmitter>(plan, wireBackends())};
    }

    void addToProject(Plan plan, const std::string& producer) const
    {
        plan.name = plan.producer = producer;
        importPlan(*backends.openProject(folder.path(), OpenMode::CreateIfMissing), plan);
    }

    Certified run(const Plan& plan) const
    {
        const CertifyRequest request{.plan = plan,
                                     .options = {folder.path()},
                                     .campaignSeconds = 0,
                                     .force = true,
                                     .positiveControl = false};
        return {certify(request, backends, {}).stored.certificate};
    }
};

TEST_CASE_FIXTURE(Desk, "D11 blocks a harness that leaves out a call of its plan, and points at it")
{
    emitInstead(trapPlan("sound"));
    const Certified wrong = run(trapPlan({trap("sound", input), trap("also_sound", input)}));
    CHECK(gateOf(wrong, Gate::D11).outcome() == Outcome::Fail);
    REQUIRE(codesOf(wrong, Gate::D11) == Codes{"D11.CALLS_DIFFER"});
    CHECK(gateOf(wrong, Gate::D11).violations()[0].place.id == "also_sound");
}

TEST_CASE_FIXTURE(Desk, "D11 blocks a harness that makes the plan's calls with other arguments")
{
    emitInstead(trapPlan({trap("keeps_error", {value::Input{"in"}, value::Number{"0"}})}));
    const Certified wrong = run(trapPlan("keeps_error"));
    CHECK(gateOf(wrong, Gate::D11).outcome() == Outcome::Fail);
    CHECK(codesOf(wrong, Gate::D11) == Codes{"D11.EDGES_DIFFER"});
}

TEST_CASE_FIXTURE(Desk, "D11 blocks a harness that runs cleanly where its plan faults")
{
    emitInstead(trapPlan("sound"));
    const Certified wrong = run(trapPlan("rejects_valid"));
    CHECK(gateOf(wrong, Gate::D11).outcome() == Outcome::Fail);
    CHECK(codesOf(wrong, Gate::D11) == Codes{"D11.FAULTS_DIFFER"});
}

TEST_CASE_FIXTURE(Desk, "D11 warns of another producer's plan that faults on other inputs")
{
    addToProject(trapPlan("sound"), "alike");
    addToProject(trapPlan({trap("sound", input), trap("rejects_valid", input)}), "unlike");
    addToProject(trapPlan("rejects_valid"), "elsewhere");
    const Certified ours = run(trapPlan("sound"));

    const GateResult& result = gateOf(ours, Gate::D11);
    CHECK(result.outcome() == Outcome::Pass);
    CHECK(codesOf(ours, Gate::D11) == Codes{"D11.DISAGREE"});
    REQUIRE(result.lists().at(0).exhibits.size() == 2);
    CHECK(std::ranges::count(result.lists()[0].exhibits, Outcome::Pass, &Exhibit::outcome) == 1);
}

TEST_CASE_FIXTURE(Desk, "raw code is compared with other plans only, and D11 says so")
{
    Plan plan = trapPlan("sound");
    plan.rawBlocks = {{.id = "raw", .code = ";"}};
    CHECK(gateOf(run(plan), Gate::D11).outcome() == Outcome::NotApplicable);

    addToProject(trapPlan("sound"), "alike");
    plan.rawBlocks[0].code = ";;";
    CHECK(codesOf(run(plan), Gate::D11) == Codes{"D11.NOT_INTERPRETED"});
}

} // namespace
} // namespace assay::test
