#include "app/wiring/jvm_wiring.h"

namespace assay {

std::shared_ptr<const JvmBackends> wireJvmBackends()
{
    const auto jvm = std::make_shared<JvmBackends>();
    return jvm;
}

} // namespace assay
