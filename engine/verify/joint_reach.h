// What several harnesses of one library reach between them, from the lists of their D4 gates.
#pragma once

#include "model/certificate/certificate.h"

namespace assay {

using Certificates = std::vector<const Certificate*>;

// Null if the gate did not run, or has no such list.
const ExhibitList* listOf(const Certificate& certificate, Gate gate, std::string_view key);

struct Missed {
    Certificates measured; // those whose gate ran
    // NotApplicable: outside every call graph. Fail: inside one, and not reached.
    std::vector<Exhibit> exhibits;
    bool complete = true; // false: a list was cut, and there may be more

    std::vector<Exhibit> withOutcome(Outcome outcome) const;
};

Missed functionsMissedByAll(const Certificates& certificates);
Missed sinksMissedByAll(const Certificates& certificates);

// Those that survived a harness and were caught by none. Each harness is tried on its own choice.
Missed mutantsMissedByAll(const Certificates& certificates);

// A figure that no harness measured has no value. Where a list was cut it is the best harness's.
struct JointReach {
    std::optional<std::int64_t> functionsReachable;
    std::optional<std::int64_t> functionsEntered;
    std::optional<std::int64_t> sinksReachable;
    std::optional<std::int64_t> sinksReached;
};

JointReach jointReachOf(const Certificates& certificates);

} // namespace assay
