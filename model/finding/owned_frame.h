// A frame of a stack, and whose code it is.
#pragma once

#include "model/certificate/fault.h"
#include "model/spelling.h"

namespace assay {

enum class Owner { Runtime, Harness, Library }; // Runtime: a detector, the fuzzer or the C library
constexpr auto wordsOf(Owner)
{
    return words("runtime", "harness", "library");
}

struct OwnedFrame {
    Frame frame;
    Owner owner = Owner::Runtime;

    bool operator==(const OwnedFrame&) const = default;
};

// Innermost first, and no further out than the harness's entry point.
using OwnedFrames = std::vector<OwnedFrame>;

} // namespace assay
