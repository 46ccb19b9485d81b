#include "engine/jvm/jvm_backends.h"

namespace assay {

Backends backendsFor(Backends backends, const Target& target)
{
    if (!isJvm(target) || !backends.jvm)
        return backends;
    const JvmBackends& jvm = *backends.jvm;
    backends.toolchain = jvm.toolchain;
    backends.fuzzer = jvm.fuzzer;
    backends.interpreter = jvm.interpreter;
    backends.coverageMeter = jvm.coverageMeter;
    backends.replayer = jvm.replayer;
    backends.siteReader = nullptr;
    backends.usageReader = nullptr;
    backends.memoryChecker = nullptr;
    return backends;
}

} // namespace assay
