// The JVM's side of the engine's interfaces. The pipeline is the same for every language: a job
// asks for the backends of its target, and goes on as it would for C.
#pragma once

#include "engine/backends.h"
#include "model/target/target.h"

#include <stop_token>

namespace assay {

class ClassReader;
class Planter;
class CompiledHarnessReader;

struct JvmBackends {
    std::shared_ptr<ClassReader> classReader;
    std::shared_ptr<Planter> planter;
    std::shared_ptr<CompiledHarnessReader> compiledHarnessReader;
    std::function<std::vector<Path>(const std::stop_token&)> jazzerClassPath;

    // Each stands in for the member of Backends with its name.
    std::shared_ptr<Toolchain> toolchain;
    std::shared_ptr<Fuzzer> fuzzer;
    std::shared_ptr<Interpreter> interpreter;
    std::shared_ptr<CoverageMeter> coverageMeter;
    std::shared_ptr<Replayer> replayer;
};

inline bool isJvm(const Target& target)
{
    return target.language.known() == Language::Jvm;
}

// `backends` as they are for C and C++. For the JVM, what only suits native code is null.
Backends backendsFor(Backends backends, const Target& target);

} // namespace assay
