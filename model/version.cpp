#include "model/version.h"

namespace assay {

std::string_view assayVersion()
{
    return ASSAY_VERSION;
}

} // namespace assay
