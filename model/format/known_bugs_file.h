// The list of known bugs that a user imports. A Harness Forge ledger is read too.
#pragma once

#include "model/file/files.h"
#include "model/finding/finding.h"

namespace assay {

// Throws Error(BadInput), naming the line, for an entry that could match nothing.
std::vector<KnownBug> readKnownBugs(const Path& file);

// In order, and none twice.
std::vector<KnownBug> mergeKnownBugs(std::vector<KnownBug> bugs, const std::vector<KnownBug>& more);

} // namespace assay
