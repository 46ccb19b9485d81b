#include "app/wiring/wiring.h"

#include "backends/graphviz/dot_layout.h"

namespace assay {

Backends wireBackends()
{
    Backends backends;
    backends.graphLayout = std::make_shared<DotLayout>();
    return backends;
}

} // namespace assay
