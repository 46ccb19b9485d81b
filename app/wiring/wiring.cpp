#include "app/wiring/wiring.h"

#include "backends/graphviz/dot_layout.h"
#include "backends/sqlite/sqlite_project.h"

namespace assay {

Backends wireBackends()
{
    Backends backends;
    backends.graphLayout = std::make_shared<DotLayout>();
    backends.openProject = openSqliteProject;
    return backends;
}

} // namespace assay
