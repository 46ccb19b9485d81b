#include "app/wiring/wiring.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/fuzzer.h"
#include "tests/support/java_traps.h"
#include "tests/support/wrong_emitter.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Codes = std::vector<std::string>;

const CertifyOptions noCampaign{.campaignSeconds = 0};
const CertifyOptions openingGates{.campaignSeconds = 0, .costlyGates = false};

// They keep a JVM warm from one test to the next.
const Backends& warmBackends()
{
    static const Backends backends = wireBackends();
    return backends;
}

// D11 would take longer than the gates under test.
Backends withNoInterpreter(std::shared_ptr<Fuzzer> fuzzer = warmBackends().jvm->fuzzer)
{
    JvmBackends jvm = *warmBackends().jvm;
    jvm.interpreter.reset();
    jvm.fuzzer = std::move(fuzzer);
    Backends backends = warmBackends();
    backends.jvm = std::make_shared<JvmBackends>(std::move(jvm));
    return backends;
}

// Stands in for a Jazzer that reports nothing, which the real one cannot be made into.
class DeafJazzer final : public Fuzzer {
public:
    std::string name() const override { return m_real->name(); }
    Driver driver() const override { return m_real->driver(); }

    FuzzRun fuzz(const Runnable& runnable, const FuzzRequest& request,
                 const std::stop_token& stop) const override
    {
        return m_real->fuzz(runnable, request, stop);
    }

    ReplayRun replay(const Runnable& runnable, std::span<const std::string> inputs,
                     Seconds timeEach, const std::stop_token& stop) const override
    {
        return {m_real->replay(runnable, inputs, timeEach, stop).times};
    }

    TrackedRun track(const Runnable& runnable, const Itinerary& itinerary,
                     const std::stop_token& stop) const override
    {
        return m_real->track(runnable, itinerary, stop);
    }

private:
    std::shared_ptr<Fuzzer> m_real = warmBackends().jvm->fuzzer;
};

bool blocksWith(const Certified& run, Gate gate, std::string_view code)
{
    return std::ranges::any_of(gateOf(run, gate).violations(), [&](const Violation& each) {
        return each.code == code && each.severity == Severity::Block;
    });
}

} // namespace

TEST_SUITE("the gates on the JVM" * doctest::skip(!hasJava()))
{

    TEST_CASE("D1 and D11 block a Java harness that lacks a call of its plan, and D4 one that gets "
              "to no sink")
    {
        Backends backends = warmBackends();
        backends.emitters = {
            std::make_shared<WrongEmitter>(javaTrapPlan({javaTrap("shy")}), warmBackends())};
        const Plan plan =
            javaTrapPlan({javaTrap("shy"), javaTrap("lengthOf", {javaInput, value::Text{"a"}})});
        const Certified run = runJavaTrap(plan, noCampaign, backends);
        REQUIRE(blocksWith(run, Gate::D1, "D1.CALL_ABSENT"));
        CHECK(gateOf(run, Gate::D1).violations()[0].place.id == "lengthOf");
        CHECK(blocksWith(run, Gate::D11, "D11.CALLS_DIFFER"));
        CHECK(blocksWith(run, Gate::D4, "D4.NO_SINK_REACHED"));
    }

    TEST_CASE("D2 blocks a Java harness that swallows the planted defects")
    {
        const Plan plan =
            javaTrapPlan({attemptStep("try", {javaTrap("sound")}, {"java.lang.Exception"})});
        const Certified run = runJavaTrap(plan, noCampaign, withNoInterpreter());
        CHECK(blocksWith(run, Gate::D2, "D2.NO_KILL"));
        CHECK(gateOf(run, Gate::D4).outcome() == Outcome::Pass);
    }

    TEST_CASE(
        "D2 goes on past an input that ends the JVM, and is not trusted if a canary is missed")
    {
        CertifyOptions options = noCampaign;
        options.startingInputs = {"xx"};
        const Certified run = runJavaTrap(javaTrapPlan({javaTrap("dies")}), options,
                                          withNoInterpreter(std::make_shared<DeafJazzer>()));
        CHECK(gateOf(run, Gate::D4).outcome() == Outcome::Pass);
        REQUIRE(gateOf(run, Gate::D2).outcome() == Outcome::NotRun);
        CHECK(gateOf(run, Gate::D2).reason()->id == "canaryMissed");
        for (const std::string id : {"exceptions", "injections"})
            CHECK(std::ranges::count(run.certificate.cannotFind, id, &BlindSpot::id) == 1);
    }

    TEST_CASE(
        "D3 blocks on a defect under a valid input, and takes a declared exception for a refusal")
    {
        const Certified run =
            runJavaTrap(javaTrapPlan({javaTrap("sound"), javaTrap("failsOnValid")}), openingGates,
                        warmBackends());
        CHECK(codesOf(run, Gate::D3) == Codes{"D3.VALID_INPUT_CRASH"});
        CHECK(gateOf(run, Gate::D3).outcome() == Outcome::Fail);
        CHECK(codesOf(run, Gate::D9) == Codes{"D9.CONTRACT_NOT_DEFECT"});
        CHECK(gateOf(run, Gate::D9).outcome() == Outcome::Pass);
        REQUIRE(run.certificate.faults.size() == 1);
        CHECK(run.certificate.faults[0].kind == "java.lang.ArrayIndexOutOfBoundsException");
        CHECK(run.certificate.faults[0].step == "failsOnValid");
        CHECK_FALSE(run.certificate.faults[0].harnessAtFault);
    }

    TEST_CASE("D7 blocks knobs that let nothing through, and no native platform runs Java")
    {
        Plan plan = javaTrapPlan({javaTrap("shy")});
        plan.knobs = {.maxLength = 4, .minLength = 8, .sanitizers = {}};
        plan.platforms = {"linux-s390x-glibc"};
        const Certified run = runJavaTrap(plan, openingGates, warmBackends());
        CHECK(codesOf(run, Gate::D7) == Codes{"D7.NO_INPUT", "D7.DEFAULT_MAX_LEN"});
        CHECK(run.certificate.platforms.at(1).outcome == Outcome::NotRun);
        CHECK(run.certificate.platforms.at(1).reason.value().id == "platformNotForJava");
    }

    TEST_CASE("D6, D8 and D9 block a null that the harness passes now and then")
    {
        const Plan plan = javaTrapPlan({javaTrap("sometimesNull").binds("text"),
                                        javaTrap("sizeOf", {value::Resource{"text"}})});
        const Certified run =
            runJavaTrap(plan, {.campaignSeconds = 0.3, .costlyGates = false}, warmBackends());
        CHECK(blocksWith(run, Gate::D6, "D6.FLAKY"));
        CHECK(blocksWith(run, Gate::D8, "D8.HARNESS_FAULT"));
        CHECK(blocksWith(run, Gate::D9, "D9.BROKEN_CONTRACT"));
    }

    TEST_CASE("D10 blocks Java that keeps memory, descriptors and state from one input to the next")
    {
        const Certified run =
            runJavaTrap(javaTrapPlan({javaTrap("hoards")}),
                        {.campaignSeconds = 0, .positiveControl = false}, withNoInterpreter());
        CHECK(blocksWith(run, Gate::D10, "D10.MEMORY_GROWS"));
        CHECK(blocksWith(run, Gate::D10, "D10.DESCRIPTORS_GROW"));
        REQUIRE(blocksWith(run, Gate::D10, "D10.ORDER_MATTERS"));
        CHECK(gateOf(run, Gate::D10).lists().at(0).exhibits.at(0).function == "traps.Traps.hoards");
    }

    // It comes last, since a hang ends the warm JVM.
    TEST_CASE("D5 blocks a Java harness that never returns")
    {
        Plan plan = javaTrapPlan({javaTrap("sleeps")});
        plan.knobs.timeoutSeconds = 1;
        CHECK(blocksWith(runJavaTrap(plan, openingGates, warmBackends()), Gate::D5, "D5.TOO_SLOW"));
    }
}

} // namespace assay::test
