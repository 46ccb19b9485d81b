#include "app/wiring/jvm_wiring.h"

#include "backends/jvm/classes/asm_class_reader.h"
#include "backends/jvm/control/asm_planter.h"
#include "backends/jvm/pinned_jars.h"

namespace assay {

std::shared_ptr<const JvmBackends> wireJvmBackends()
{
    const auto jvm = std::make_shared<JvmBackends>();
    jvm->classReader = makeAsmClassReader();
    jvm->jazzerClassPath = [](const std::stop_token& stop) {
        const std::vector<FoundJar> jars = requireJars({Jar::Jazzer, Jar::JazzerApi}, stop);
        return std::vector{jars[0].file, jars[1].file};
    };
    jvm->planter = makeAsmPlanter();
    return jvm;
}

} // namespace assay
