// The backends for a library on the JVM.
#pragma once

#include "engine/jvm/jvm_backends.h"

namespace assay {

std::shared_ptr<const JvmBackends> wireJvmBackends();

} // namespace assay
