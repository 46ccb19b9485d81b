// Locks on single bytes of one file. The kernel lets go of them however their holder dies.
#pragma once

#include "engine/campaign/campaign_store.h"

namespace assay::sqlite {

// Null if another holds it, be that in this process.
std::unique_ptr<RunClaim> claimByte(const Path& file, std::int64_t byte);
bool isByteClaimed(const Path& file, std::int64_t byte);

} // namespace assay::sqlite
