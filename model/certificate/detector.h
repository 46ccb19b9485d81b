// The tools that notice a defect while a harness runs, and the proof that each was at work.
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

enum class Detector { Address, Undefined, Leak, Memory, Valgrind, JvmChecks, JazzerSanitizers };
constexpr auto wordsOf(Detector)
{
    return words("address", "undefined", "leak", "memory", "valgrind", "jvm-checks",
                 "jazzer-sanitizers");
}

// Only these can be asked for as a profile. The JVM's two are always on there.
inline std::vector<Detector> nativeDetectors()
{
    return {Detector::Address, Detector::Undefined, Detector::Leak, Detector::Memory,
            Detector::Valgrind};
}

struct DetectorCheck {
    Detector detector{};
    Outcome outcome = Outcome::NotRun; // Pass: it reported a canary in this very build
    Message account;                   // what it reported, or why it is not live
    std::optional<bool> libraryInstrumented;
    std::optional<std::int64_t> inputsRun;

    bool operator==(const DetectorCheck&) const = default;
};

} // namespace assay
