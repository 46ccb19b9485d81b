// Removes stores that nothing reads, so that the code which writes them need not look ahead.
#pragma once

#include "backends/emitters/source/statement.h"

namespace assay::source {

void removeDeadStores(Block& function);

} // namespace assay::source
