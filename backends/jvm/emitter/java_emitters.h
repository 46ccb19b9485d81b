// Write plans as Java.
#pragma once

#include "engine/emit/emitter.h"

namespace assay {

std::shared_ptr<Emitter> makeJazzerEmitter(); // java-jazzer
std::shared_ptr<Emitter> makeJUnitEmitter();  // java-junit: the same, as a JUnit 5 @FuzzTest

} // namespace assay
