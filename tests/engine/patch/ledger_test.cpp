#include "engine/patch/ledger.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace patch;
using SeenFaults = std::vector<SeenFault>;

SeenFault faultIn(const std::string& function, Bearing bearing,
                  FaultClass faultClass = FaultClass::Overflow, int line = 10)
{
    const bool isLesser = faultClass == FaultClass::Undefined || faultClass == FaultClass::Leak;
    return {.crash = {.kind = std::string(wordFor(faultClass)),
                      .faultClass = faultClass,
                      .stack = {{{function, {{"lib.c", line}}}, Owner::Library}},
                      .topFrame = function},
            .bearing = bearing,
            .gravity = isLesser ? Gravity::Lesser : Gravity::Grave,
            .endsRun = !isLesser};
}

const SeenFault known = faultIn("parse", Bearing::Inside);
const SeenFault elsewhere = faultIn("print", Bearing::Outside);

struct Books {
    Books() { ledger.admit(0); }

    void enter(SeenFaults before, SeenFaults after, bool isReproducer = false)
    {
        ledger.enter({.input = std::string(++inputs, 'x'),
                      .faults = {std::move(before), std::move(after)},
                      .isReproducer = isReproducer,
                      .isOfUsersHarness = true});
    }

    // A witness has a `!`.
    std::string fates() const
    {
        std::string all;
        for (const LedgerRow& row : ledger.rows())
            all += (all.empty() ? "" : " ") + std::string(wordFor(row.ruling.fate)) +
                   (row.ruling.isWitness ? "!" : "");
        return all;
    }

    Ledger ledger;
    std::size_t inputs = 0;
};

TEST_CASE_FIXTURE(Books, "a fault is fixed until an input has it after the patch, on any line")
{
    enter({known}, {});
    CHECK(fates() == "fixed");
    CHECK(ledger.standingOf(0).triggers);
    CHECK_FALSE(ledger.isSettled());
    enter({known}, {faultIn("parse", Bearing::Inside, FaultClass::Overflow, 14)});
    CHECK(fates() == "survives!");
    CHECK(ledger.isSettled());
}

TEST_CASE_FIXTURE(Books, "an old fault outside the region is unrelated, whatever hides it")
{
    enter({elsewhere}, {elsewhere});
    CHECK_FALSE(ledger.standingOf(0).triggers);
    enter({known}, {});
    enter({known}, {elsewhere});
    enter({elsewhere}, {});
    CHECK(fates() == "fixed unrelated");
}

TEST_CASE_FIXTURE(Books, "a fault outside the region counts if nothing else explains the patch")
{
    enter({elsewhere}, {elsewhere});
    enter({elsewhere}, {});
    CHECK(fates() == "survives!");
    CHECK_FALSE(ledger.isSettled());
}

TEST_CASE_FIXTURE(Books, "the reproducer's fault counts wherever it lies")
{
    enter({elsewhere}, {elsewhere}, true);
    CHECK(ledger.isSettled());
}

TEST_CASE_FIXTURE(Books, "an overflow of the same buffer in a later function is a sibling")
{
    const auto ofBuffer = [](SeenFault fault) {
        fault.crash.access.block = MemoryBlock{};
        fault.crash.allocatedBy = {{{"make_row"}, Owner::Library}};
        return fault;
    };
    enter({ofBuffer(known)}, {});
    enter({ofBuffer(elsewhere)}, {ofBuffer(elsewhere)});
    CHECK(fates() == "survives! fixed");
}

TEST_CASE_FIXTURE(Books, "a patch that turns the crash into another does not hold")
{
    enter({known}, {faultIn("parse", Bearing::Inside, FaultClass::Assertion)});
    CHECK(fates() == "changed! fixed");
}

TEST_CASE_FIXTURE(Books, "a new crash is a witness, and a new leak is only listed")
{
    enter({}, {faultIn("check", Bearing::Inside, FaultClass::NullAccess)});
    enter({}, {faultIn("check", Bearing::Inside, FaultClass::Leak)});
    CHECK_FALSE(ledger.isSettled());
    enter({known}, {});
    CHECK(fates() == "introduced! fixed introduced");
    CHECK(ledger.isSettled());
}

TEST_CASE_FIXTURE(Books,
                  "undefined behaviour in the region is not what a patch of a crash is about")
{
    const SeenFault shift = faultIn("parse", Bearing::Inside, FaultClass::Undefined);
    enter({shift, known}, {}, true);
    enter({shift}, {shift});
    CHECK(fates() == "fixed unrelated");
}

TEST_CASE_FIXTURE(Books, "a harness bears witness only while the gates let it")
{
    ledger.enter({.attempt = 1, .faults = {{known}, {known}}});
    CHECK(fates() == "survives");
    CHECK_FALSE(ledger.isSettled());
    ledger.admit(1);
    CHECK(fates() == "survives!");
    ledger.exclude(1);
    CHECK(fates().empty());
}

} // namespace
} // namespace assay::test
