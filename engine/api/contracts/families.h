// The families that a header's constants fall into. Members stand together, share a prefix, and
// have values that go together: bits that do not overlap, or numbers that follow on.
#pragma once

#include "model/api/api.h"

#include <set>

namespace assay {

using Constants = std::vector<NamedConstant>;

bool isOneBit(const NamedConstant& constant);

// The family of the public constants among `names`, in the header's order.
Constants flagFamily(const Constants& declared, const std::set<std::string>& names);
Constants caseFamily(const Constants& declared, const std::set<std::string>& names);

// Those that can be combined freely, or chosen among: one for each value, with no end marker, and
// none that sounds as if it changes the function's contract.
Constants usableFlags(const Constants& family);
Constants usableCases(const Constants& family);

} // namespace assay
