// What one input did in one plan: where its bytes went, and what each call was given and returned.
#pragma once

#include "model/certificate/fault.h"
#include "model/plan/place.h"

#include <cstdint>

namespace assay {

// The bytes that one slice took.
struct ByteRange {
    std::string slice;
    std::size_t offset = 0;
    std::size_t length = 0;              // 0 for a slice that is hashed from the whole input
    std::optional<std::uint64_t> number; // the value of a fixed-width slice
    std::vector<Place> readers;          // the steps that it feeds; for a call, with the parameter

    bool operator==(const ByteRange&) const = default;
};

struct InputCut {
    std::vector<ByteRange> ranges;  // in the order in which they are cut; other bytes are unused
    std::optional<Message> dropped; // why no call runs on this input

    bool operator==(const InputCut&) const = default;
};

// Values are as C would spell them, on one line: `42`, `NULL`, `"abc"...`, `&parser`.
struct TracedArgument {
    std::string parameter;
    std::string given;
    std::optional<std::string> written; // what the call left behind an out parameter

    bool operator==(const TracedArgument&) const = default;
};

enum class CallOutcome {
    Returned,
    Skipped,   // by its guard; it has no arguments
    Faulted,   // it never came back
    Abandoned, // by an exception or a jump, which an attempt caught
};
constexpr auto wordsOf(CallOutcome)
{
    return words("returned", "skipped", "faulted", "abandoned");
}

struct TracedCall {
    std::string step;
    std::string symbol;
    std::vector<int> turns; // from 1, of each loop around it, the outermost first
    CallOutcome outcome = CallOutcome::Returned;
    std::vector<TracedArgument> arguments;
    std::optional<std::string> result; // none if it is void or did not return

    bool operator==(const TracedCall&) const = default;
};

struct Explanation {
    std::size_t inputSize = 0;
    InputCut cut;
    std::vector<TracedCall> calls; // in the order in which they ran
    std::size_t omittedCalls = 0;  // of a long run the first and last calls are kept
    std::size_t omittedAt = 0;     // the index in `calls` before which they ran
    std::optional<Fault> fault;    // its step is empty if it struck outside a call, as a leak does

    bool operator==(const Explanation&) const = default;
};

} // namespace assay
