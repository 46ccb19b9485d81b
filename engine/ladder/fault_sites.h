// Compares faults that two kinds of build, or two inputs, need not give the same name.
#pragma once

#include "model/finding/crash_record.h"

namespace assay {

// Only these can go past rung 2.
bool violatesMemorySafety(FaultClass faultClass);

// The program jumped to an address that holds no code.
bool isWildJump(const CrashRecord& crash);

// Whether the innermost `depth` frames outside the runtime are the same functions and lines.
bool isAtSameSite(const CrashRecord& one, const CrashRecord& other, std::size_t depth = 1);

// The innermost frame outside the runtime; null if there is none.
const OwnedFrame* ownFrameOf(const OwnedFrames& stack);

bool isInSameFunction(const CrashRecord& one, const CrashRecord& other);

} // namespace assay
