// What a sanitizer or a fuzzer said about one fault, before its addresses have names.
#pragma once

#include "engine/build/toolchain.h"
#include "model/finding/crash_record.h"

namespace assay {

enum class Harm {
    Overflow,     // of a heap, stack or global buffer
    UseAfterFree, // a second free is one, too
    BadFree,
    NullAccess,
    Leak,
    InputOverwritten,
    Undefined,  // the run went on
    Exhaustion, // of time or memory: the stack shows only where the run happened to be
    Other,
};

using RawStack = std::vector<CodeAddress>; // innermost first

struct Report {
    std::string kind; // the detector's own word
    Harm harm = Harm::Other;
    RawStack stack;        // for a leak, that of the allocation
    RawStack freedBy;      // of the memory that was touched
    RawStack allocatedBy;  // likewise; for a local variable, the frame that holds it
    std::string definedIn; // the source file, if that memory is a global variable
    std::string text;
    std::optional<std::string> input;
    Reporter reporter = Reporter::Signal;
    std::string detail; // the assertion that failed, or what UBSan said
    MemoryAccess access;
    std::map<CodeAddress, Frame> names; // that the text itself gave; such an address is only a key

    FaultClass faultClass() const;
    bool endedRun() const { return harm != Harm::Undefined; }
};

// The reports in a program's standard error: Jazzer's, then those of the sanitizers and libFuzzer,
// each in order, and then a crashed JVM's and valgrind's.
std::vector<Report> parseReports(std::string_view errors);

// Likewise for text that a person saved: it may have colour codes, CRLF and a prefix on each line,
// UBSan's lines may have no stack, and a signal may be all that it tells of.
std::vector<Report> parseLog(std::string_view log);

// How a report's text shows a frame that has no name yet: `(/usr/lib/libz.so+0x1f40)`.
std::optional<CodeAddress> addressInFrameLine(std::string_view line);

// Whether the run went on after it.
bool isUndefinedBehaviour(const Fault& fault);

} // namespace assay
