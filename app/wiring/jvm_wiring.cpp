#include "app/wiring/jvm_wiring.h"

#include "backends/jvm/classes/asm_class_reader.h"
#include "backends/jvm/classes/asm_harness_reader.h"
#include "backends/jvm/control/asm_planter.h"
#include "backends/jvm/coverage/jacoco_coverage.h"
#include "backends/jvm/fuzzer/jazzer.h"
#include "backends/jvm/interpreter/jvm_interpreter.h"
#include "backends/jvm/pinned_jars.h"
#include "backends/jvm/replay/jvm_replayer.h"
#include "backends/jvm/replay/replay_server.h"
#include "backends/jvm/toolchain/jazzer_agent.h"
#include "backends/jvm/toolchain/jvm_toolchain.h"
#include "backends/toolchain/clang_toolchain.h"

namespace assay {

std::shared_ptr<const JvmBackends> wireJvmBackends()
{
    const auto jvm = std::make_shared<JvmBackends>();
    jvm->classReader = makeAsmClassReader();
    jvm->compiledHarnessReader = makeAsmHarnessReader();
    jvm->jazzerClassPath = [](const std::stop_token& stop) {
        const std::vector<FoundJar> jars = requireJars({Jar::Jazzer, Jar::JazzerApi}, stop);
        return std::vector{jars[0].file, jars[1].file, jazzerAgentJar(stop)};
    };
    jvm->planter = makeAsmPlanter();
    const auto idle = std::make_shared<IdleServers>();
    jvm->toolchain = std::make_shared<JvmToolchain>(std::make_shared<ClangToolchain>());
    jvm->fuzzer = std::make_shared<Jazzer>(idle);
    jvm->replayer = std::make_shared<JvmReplayer>(idle);
    jvm->coverageMeter = std::make_shared<JacocoCoverage>();
    jvm->interpreter = std::make_shared<JvmInterpreter>();
    return jvm;
}

} // namespace assay
