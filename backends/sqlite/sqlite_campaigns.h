// A project's campaigns, in the same database as the rest of it.
#pragma once

#include "engine/backends.h"

namespace assay {

// Throws as openSqliteProject does.
std::shared_ptr<CampaignStore> openSqliteCampaigns(const Path& folder, OpenMode mode);

} // namespace assay
