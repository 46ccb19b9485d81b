// The ranking table's rows as columns, so that thousands are read with no plan parsed.
#pragma once

#include "backends/sqlite/database.h"
#include "engine/project/project.h"

namespace assay::sqlite {

void writeStanding(Database& database, TargetId target, const Standing& standing);
std::vector<Standing> readStandings(Database& database, TargetId target);
std::optional<Standing> readStanding(Database& database, PlanId plan);

} // namespace assay::sqlite
