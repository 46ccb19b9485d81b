// What the gates check on the JVM where that differs from C, for `assay gates`.
#pragma once

#include "model/verdict/gate.h"

namespace assay {

// None if purposeOf holds there as it stands.
std::optional<Message> jvmPurposeOf(Gate gate);

struct ExplainedCode {
    std::string_view code;
    Message meaning;
    Message fix;
};

// Those that only a Java plan can raise, in the order of their gates.
std::vector<ExplainedCode> jvmCodes();

} // namespace assay
