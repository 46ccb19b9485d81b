// Says when two crashes have one cause.
#pragma once

#include "model/finding/crash_record.h"

namespace assay {

// Names of functions or of source files, in which `*` stands for anything.
using IgnoredFrames = std::vector<std::string>;

struct CrashCause {
    std::string signature; // 16 hexadecimal digits; no path, address or input has a part in it
    Message reason;        // what the crashes of this signature have in common

    // A recursion or a hang shows only part of itself in one stack. Such a crash belongs with any
    // other whose signature or aliases are among its `kin`.
    std::vector<std::string> aliases;
    std::vector<std::string> kin;
};

CrashCause causeOf(const CrashRecord& crash, const IgnoredFrames& ignored = {});

// For two runs of the same sources, in any builds and under any detectors that name the class.
bool isSameFault(const CrashRecord& one, const CrashRecord& other,
                 const IgnoredFrames& ignored = {});

// Likewise, but by functions alone, for sources whose lines have moved.
bool isSameFaultInOtherSources(const CrashRecord& one, const CrashRecord& other,
                               const IgnoredFrames& ignored = {});

} // namespace assay
