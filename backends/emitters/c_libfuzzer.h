// The emitter of C and C++ harnesses for libFuzzer.
#pragma once

#include "engine/emit/emitter.h"

namespace assay {

std::shared_ptr<Emitter> makeCLibFuzzerEmitter();

} // namespace assay
