#include "app/wiring/wiring.h"

namespace assay {

Backends wireBackends()
{
    Backends backends;
    return backends;
}

} // namespace assay
