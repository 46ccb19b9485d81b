// One fault as one detector reported it, with names to its frames.
#pragma once

#include "model/finding/memory_access.h"
#include "model/finding/owned_frame.h"

namespace assay {

// What went wrong, whichever detector saw it. Faults of two classes are never grouped unasked.
enum class FaultClass {
    Overflow, // outside a heap, stack or global buffer
    UseAfterFree,
    DoubleFree,
    BadFree,
    WildAccess, // to memory that is not mapped, far from null
    NullAccess,
    Uninitialised,
    InputOverwritten,
    Undefined,
    Arithmetic, // SIGFPE
    Assertion,  // also abort(), a trap and an uncaught exception
    StackExhaustion,
    Timeout,
    OutOfMemory,
    Leak,
    Other,
    Exception, // of the JVM, which nothing caught
    Sink,      // one of Jazzer's detectors saw input reach a dangerous call
};
constexpr auto wordsOf(FaultClass)
{
    return words("overflow", "use_after_free", "double_free", "bad_free", "wild_access",
                 "null_access", "uninitialised", "input_overwritten", "undefined", "arithmetic",
                 "assertion", "stack_exhaustion", "timeout", "out_of_memory", "leak", "other",
                 "exception", "sink");
}

enum class Reporter { Asan, Ubsan, Msan, Lsan, Tsan, Valgrind, LibFuzzer, Signal, Jvm, Jazzer };
constexpr auto wordsOf(Reporter)
{
    return words("asan", "ubsan", "msan", "lsan", "tsan", "valgrind", "libfuzzer", "signal", "jvm",
                 "jazzer");
}

struct CrashRecord {
    std::string kind; // the detector's own word: `heap-buffer-overflow`
    FaultClass faultClass = FaultClass::Other;
    Reporter reporter = Reporter::Signal;
    std::string detail; // the assertion that failed, or what UBSan said; often empty
    MemoryAccess access;
    OwnedFrames stack; // for a leak, that of the allocation
    OwnedFrames freedBy;
    OwnedFrames allocatedBy; // for a local variable, the frame that holds it
    std::string definedIn;   // the source file of a global variable
    std::string topFrame;    // the innermost function outside the detector and the C library
    std::string step;        // the plan's call that was running, if known
    std::string report;      // as the detector printed it, with names

    bool operator==(const CrashRecord&) const = default;
};

} // namespace assay
