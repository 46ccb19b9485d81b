// The gates that judge one finding (F) and a set of findings (A).
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

enum class FindingGate { F1, F2, F3, F4, F5, F6, F7, F8, A1, A2, A3, A4, A5 };
constexpr auto wordsOf(FindingGate)
{
    return words("F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "A1", "A2", "A3", "A4", "A5");
}

Message titleOf(FindingGate gate);   // "Reproduction"
Message purposeOf(FindingGate gate); // one sentence on what it checks

struct FindingGateResult {
    FindingGate gate{};
    Verdict verdict;

    Outcome outcome() const;
    const Message* reason() const;  // null if it ran
    const Checked& checked() const; // empty if it did not

    bool operator==(const FindingGateResult&) const = default;
};

using FindingGateResults = std::vector<FindingGateResult>;

bool isBlocked(const FindingGateResults& results);
const FindingGateResult* resultOf(const FindingGateResults& results, FindingGate gate);

} // namespace assay
