// Reads a library's classes with ASM, in a JVM of its own.
#pragma once

#include "engine/jvm/class_reader.h"

namespace assay {

std::shared_ptr<ClassReader> makeAsmClassReader();

} // namespace assay
