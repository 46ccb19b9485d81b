#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/certify/rig.h"
#include "engine/emit/emitter.h"
#include "engine/explain/explain.h"
#include "tests/support/cxx_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace value;

Certificate certified(const Plan& plan, const Path& folder)
{
    const Backends backends = wireBackends();
    const auto project = backends.openProject(folder / "project", OpenMode::CreateIfMissing);
    writeFile(folder / "valid", "valid");
    const Rig rig(plan.target, plan.knobs, {folder / "valid"}, {}, backends, *project, {});
    Certificate certificate =
        rig.certify(plan, {.campaignSeconds = 0.2, .force = true, .positiveControl = false}, {})
            .certificate;
    for (const Violation& violation : resultOf(certificate.gates, Gate::D11)->violations())
        CHECK(violation.code == "D11.FAULTS_DIFFER"); // the interpreter misses some faults
    return certificate;
}

Outcome outcomeOf(const Certificate& certificate, Gate gate)
{
    return std::ranges::find(certificate.gates, gate, &GateResult::gate)->outcome();
}

TEST_CASE("a C++ plan goes through the dynamic gates, an explanation and its build script")
{
    PrintingLibrary library = cxxLibrary();
    const Plan plan = cxxPlan(library);

    const Certificate certificate = certified(plan, library.folder());
    for (const Gate gate : {Gate::Emit, Gate::D1, Gate::D3, Gate::D6})
        CHECK_MESSAGE(outcomeOf(certificate, gate) == Outcome::Pass, wordFor(gate));
    CHECK(certificate.faults.empty());

    const Explanation refused =
        explain(plan, "!", {.project = library.folder() / "project"}, wireBackends(), {});
    REQUIRE(refused.calls.size() == 4);
    CHECK(refused.calls[1].outcome == CallOutcome::Abandoned);
    CHECK(refused.calls[1].arguments[1].given == "\"!\"");
    CHECK(refused.calls[3].outcome == CallOutcome::Returned);
    CHECK(refused.omittedCalls == 0);
    CHECK_FALSE(refused.fault);

    const Path out = library.folder() / "out";
    writeEmitted(emitPlan(plan, wireBackends()), out);
    REQUIRE(runProcess({.arguments = {out / "build.sh"}}, {}).succeeded());
    CHECK(runProcess({.arguments = {out / "sample_replay"}, .standardInput = "!"}, {}).output ==
          "~source;");
}

TEST_CASE("a bad pointer that a library shows a stub is the library's, at the plan's call")
{
    PrintingLibrary library(
        "void each(size_t size, void *(*get)(size_t), void (*shown)(const char *, size_t));",
        R"(void each(size_t size, void *(*get)(size_t), void (*shown)(const char *, size_t)) {
             char *block = get(4);
             shown(block, size == 5 ? 5 : 4);
             free(block);
           })");
    Plan plan = library.plan(
        {library.call("each", {LengthOf{"in"}, Callback{"get"}, Callback{"shown"}}, "each")});
    plan.stubs = {
        library.stubFor("each", "get", CallbackUse::Allocate),
        library.stubFor("each", "shown", CallbackUse::Observe, {claim::Length{"a", "b"}})};

    const std::vector<Fault> faults = certified(plan, library.folder()).faults;
    REQUIRE(faults.size() == 1);
    CHECK(faults.front().step == "each");
    CHECK(faults.front().topFrame == "each");
    CHECK_FALSE(faults.front().harnessAtFault);
}

} // namespace
} // namespace assay::test
