// Says whether a fault came from a broken contract. The contract decides, not who allocated the
// memory: a read past the input is the library's if it was told the length.
#pragma once

#include "engine/dynamic_gates/blame.h"

namespace assay {

enum class Culprit {
    Harness,      // its own code faulted, or it broke a contract that is known
    MaybeHarness, // it broke a contract that is only a guess, which can warn and cannot block
    Library,      // the plan kept every contract that bears on this fault
    Unknown,      // the report does not show where: time or memory ran out, or it has no stack
    Nobody,       // it is no fault: an exception with which the library refuses an input
};
constexpr auto wordsOf(Culprit)
{
    return words("harness", "maybe_harness", "library", "unknown", "nobody");
}

struct Attribution {
    Culprit culprit = Culprit::Unknown;
    Message why; // whole sentences
};

Attribution attribute(const Scene& scene);

} // namespace assay
