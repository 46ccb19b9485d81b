// What a sanitizer or a fuzzer said about one fault, before its addresses have names.
#pragma once

#include "engine/build/toolchain.h"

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

    bool endedRun() const { return harm != Harm::Undefined; }
};

// The reports of the sanitizers and of libFuzzer in a program's standard error, in order.
std::vector<Report> parseReports(std::string_view errors);

// How a report's text shows a frame that has no name yet: `(/usr/lib/libz.so+0x1f40)`.
std::optional<CodeAddress> addressInFrameLine(std::string_view line);

// Whether the run went on after it.
bool isUndefinedBehaviour(const Fault& fault);

} // namespace assay
