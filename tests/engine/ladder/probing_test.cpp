#include "engine/ladder/control/probing.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Reading = std::optional<FaultReading>;
using Spans = std::vector<ControllingBytes>;

FaultReading atAddress(std::uint64_t address)
{
    return {.access = {.address = address}};
}

ByteControl measure(const std::string& input, const std::function<Reading(std::string_view)>& read,
                    int mostRuns = 400)
{
    int runs = 0;
    const auto counted = [&](std::string_view bytes) {
        ++runs;
        return read(bytes);
    };
    return probeBytes(input, {counted, [&] { return runs >= mostRuns; }}).value();
}

TEST_CASE("two bytes in a megabyte are found, and the magic number before them is not listed")
{
    std::string input(1 << 20, '.');
    input.replace(0, 4, "MAGI");
    const ByteControl control = measure(input, [](std::string_view bytes) -> Reading {
        if (!bytes.starts_with("MAGI"))
            return std::nullopt;
        return atAddress(bytes[700000] * 256 + bytes[700001]);
    });
    CHECK(control.bytes == Spans{{Controlled::Address, 700000, 2}});
    CHECK(control.complete);
}

TEST_CASE("an address that moves by itself is controlled by nothing")
{
    std::uint64_t address = 0;
    const ByteControl control =
        measure("abcd", [&](std::string_view) -> Reading { return atAddress(address += 4096); });
    CHECK(control.bytes.empty());
    CHECK(control.byLength.empty());
}

TEST_CASE("a fault that stays at the end of a block of any size has not moved")
{
    const ByteControl control = measure("abcd", [](std::string_view bytes) -> Reading {
        const auto size = static_cast<unsigned char>(bytes[0]);
        return FaultReading{.access = {.block = MemoryBlock{.size = size, .offset = size}}};
    });
    CHECK(control.bytes.empty());
}

TEST_CASE("a switch between two fixed targets is no hold on a code pointer")
{
    const ByteControl control = measure("a", [](std::string_view bytes) -> Reading {
        return FaultReading{.access = {.address = bytes[0] == 'a' ? 1 : 2}, .isJump = true};
    });
    CHECK(control.bytes == Spans{{Controlled::Address, 0, 1}});
}

TEST_CASE("a budget that runs out is said to have")
{
    const std::string input(4096, '.');
    const auto checksummed = [&](std::string_view bytes) {
        return bytes == input ? Reading(atAddress(1)) : std::nullopt;
    };
    CHECK_FALSE(measure(input, checksummed, 50).complete);
}

} // namespace
} // namespace assay::test
