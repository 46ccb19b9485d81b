// The tables of a project, and the steps that bring an older project up to date.
#pragma once

#include "backends/sqlite/database.h"

namespace assay::sqlite {

// Throws Error, having written nothing, if the database is damaged, is another program's, or comes
// from a newer release.
void prepareSchema(Database& database);

// Throws likewise, leaves an older project as it is, and makes every later write fail.
void prepareToRead(Database& database);

} // namespace assay::sqlite
