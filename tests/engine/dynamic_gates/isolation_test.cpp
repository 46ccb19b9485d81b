#include "tests/support/trap_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Codes = std::vector<std::string>;

Certified isolate(const std::string& function)
{
    return certifyTrap(trapPlan(function), {"a", "\x80z", "0123", "\xf0 longer", "valid and longer",
                                            "P, which is the longest of all"});
}

Codes blocksOf(const std::string& function)
{
    const Certified run = isolate(function);
    CHECK(gateOf(run, Gate::D10).outcome() == Outcome::Fail);
    return codesOf(run, Gate::D10);
}

std::int64_t figure(const GateResult& result, const std::string& key)
{
    const auto found = std::ranges::find(result.evidence(), key, &Measurement::key);
    REQUIRE(found != result.evidence().end());
    return std::get<std::int64_t>(found->value);
}

TEST_CASE("D10 blocks a harness that piles up reachable memory, block by block or in one array")
{
    CHECK(blocksOf("hoards") == Codes{"D10.MEMORY_GROWS"});
    CHECK(blocksOf("gathers").at(0) == "D10.MEMORY_GROWS");
}

TEST_CASE("D10 blocks a harness that leaves a descriptor open on each input")
{
    CHECK(blocksOf("opens") == Codes{"D10.DESCRIPTORS_GROW"});
}

TEST_CASE("D10 blocks coverage that depends on the last input, and says where")
{
    const Certified run = isolate("remembers");
    const GateResult& result = gateOf(run, Gate::D10);
    CHECK(result.outcome() == Outcome::Fail);
    REQUIRE(codesOf(run, Gate::D10) == Codes{"D10.ORDER_MATTERS"});
    const Exhibit& where = result.lists().at(0).exhibits.at(0);
    CHECK(where.function == "remembers");
    CHECK(where.location.value_or(SourceLocation()).file.ends_with("sample.c"));
}

TEST_CASE("D10 blocks a state that one input switches on for good, which a warm-up would hide")
{
    CHECK(blocksOf("latches") == Codes{"D10.ORDER_MATTERS"});
}

TEST_CASE("D10 blocks a fault that comes only after many inputs")
{
    CHECK(blocksOf("wears_out") == Codes{"D10.LATE_FAULT"});
}

TEST_CASE("lazy set-up, hashed addresses and random numbers pass D10 and D11 with no word")
{
    for (const std::string function : {"starts_lazily", "hashes_address", "rolls_dice"}) {
        CAPTURE(function);
        const Certified run = isolate(function);
        for (const Gate gate : {Gate::D10, Gate::D11}) {
            CHECK(gateOf(run, gate).outcome() == Outcome::Pass);
            CHECK(codesOf(run, gate).empty());
        }
        CHECK((figure(gateOf(run, Gate::D10), "noisy_edges") > 0) == (function != "starts_lazily"));
    }
}

TEST_CASE("a library's last error only warns")
{
    const Certified run = isolate("keeps_error");
    CHECK(gateOf(run, Gate::D10).outcome() == Outcome::Pass);
    CHECK(codesOf(run, Gate::D10) == Codes{"D10.ORDER_MATTERS"});
}

TEST_CASE("D10 has not run when every input crashes")
{
    CHECK(gateOf(isolate("rejects_any"), Gate::D10).reason()->id == "sampleNoneClean");
}

} // namespace
} // namespace assay::test
