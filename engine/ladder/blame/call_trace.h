// What the harness really handed to the library in the run that faulted, and what it got back.
#pragma once

#include "engine/ladder/finding_trial.h"

namespace assay {

struct HandedValue {
    const Parameter* parameter = nullptr;
    std::uint64_t value = 0;  // an integer's sign is extended
    std::uint64_t extent = 0; // bytes that a pointer may touch
    bool isTerminated = false;
    bool isHarnessMemory = false;
    bool isCopyOfInput = false;
};

struct HarnessCall {
    const Function* function = nullptr; // null: the harness freed its one argument itself
    std::vector<HandedValue> arguments;
    std::optional<std::uint64_t> result; // none while it runs
    std::vector<std::uint64_t> gifts;    // pointers that it wrote through its arguments

    const HandedValue* argument(std::string_view name) const;
};

struct CallTrace {
    std::vector<const Function*> declared; // whether the harness calls them or not
    CrashRecord crash;                     // of this run, whose addresses are those below
    std::uint64_t inputAddress = 0;
    std::uint64_t inputSize = 0;
    std::vector<HarnessCall> calls;
    bool isWhole = true; // false: so many calls that some were dropped

    const HarnessCall* running() const; // at the fault; null if none was
    const Function* functionAt(const Frame& frame) const;
    bool isInInput(std::uint64_t pointer) const { return pointer - inputAddress <= inputSize; }
};

// Replays the input with each of the harness's calls wrapped, which takes AddressSanitizer. None if
// no call can be wrapped, or if the fault does not come. Throws Error if it does not build.
std::optional<CallTrace> replayTraced(const FindingTrial& trial);

// The same for blame, which can do without: none in place of any failure.
std::optional<CallTrace> traceHarnessCalls(const FindingTrial& trial);

} // namespace assay
