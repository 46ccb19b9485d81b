// What an exception that escaped from a Java harness amounts to.
#pragma once

#include "model/message/message.h"
#include "model/spelling.h"

namespace assay {

enum class ExceptionVerdict {
    Defect,
    Harness,    // the harness's own code threw it
    Exhaustion, // of stack, heap or time, and not yet measured against the input's size
    Contract,
    Unknown, // which does not mean safe
};
constexpr auto wordsOf(ExceptionVerdict)
{
    return words("defect", "harness", "exhaustion", "contract", "unknown");
}

struct ExceptionRuling {
    ExceptionVerdict verdict = ExceptionVerdict::Unknown;
    Message why;

    // A Contract that the library itself states, and not only a convention: it is no finding.
    bool isRefusal = false;

    bool operator==(const ExceptionRuling&) const = default;
};

} // namespace assay
