// Finds the bytes of an input that change a fault without ending it. It halves ranges, so a large
// input costs runs only where its bytes matter.
#pragma once

#include "model/finding/judgement.h"
#include "model/finding/memory_access.h"

#include <functional>

namespace assay {

struct FaultReading {
    MemoryAccess access;
    bool isJump = false; // its address is where the program went
    std::optional<std::string> written;
    std::optional<std::uint64_t> neighbour; // the size of the block next to it; 0 if there is none
    std::optional<std::string> operand;     // the message of an exception that names its value

    bool operator==(const FaultReading&) const = default;
};

struct Gauge {
    std::function<std::optional<FaultReading>(std::string_view input)> read; // none: not this fault
    std::function<bool()> isSpent;
};

// None if the input as it is does not have the fault every time.
std::optional<ByteControl> probeBytes(std::string_view input, const Gauge& gauge);

} // namespace assay
