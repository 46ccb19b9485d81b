// A project as OSS-Fuzz would hold it, with a small library and harnesses that were written by
// hand.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay::test {

// fuzz/ has sound.c, leaky.c, which leaks when it returns early, and util.c, which is no harness.
// build.sh switches the leak detector off for `leaky`. The library is in lib/, and overflows on an
// input that starts with `BOOM`.
void writeAuditedTree(const Path& folder);

TargetRequest auditedLibrary(const Path& folder);

inline constexpr int lineOfCreation = 6; // in both harnesses
inline constexpr int lineOfEarlyReturn = 10;

} // namespace assay::test
