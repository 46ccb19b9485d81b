// Where a stack passes from the harness into the library.
#pragma once

#include "model/api/function.h"
#include "model/finding/crash_record.h"

namespace assay {

struct Boundary {
    Frame called; // the library's function
    Frame caller; // the harness's line
    bool isInCallback = false;
};

// The innermost such place. None if the stack does not show one.
std::optional<Boundary> boundaryOf(const OwnedFrames& stack);

bool hasFrameOf(const OwnedFrames& stack, Owner owner);

// Whose doing an allocation or a release was. A callback that the library calls acts for the
// library, and the fuzzer acts for the harness. None if there is no stack.
std::optional<Owner> actorIn(const OwnedFrames& stack);

bool isFrameOf(const Frame& frame, const Function& function);
bool soundsLikeRelease(const Frame& frame);

} // namespace assay
