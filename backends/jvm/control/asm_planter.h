// Reads and rewrites bytecode for the gates, with ASM.
#pragma once

#include "engine/jvm/planter.h"

namespace assay {

std::shared_ptr<Planter> makeAsmPlanter();

} // namespace assay
