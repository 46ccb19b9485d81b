// The text of a file that a stack, a certificate or a count speaks of.
#pragma once

#include "engine/backends.h"
#include "model/target/target.h"

namespace assay::ui {

bool isBytecodeFile(const std::string& file); // a class or a jar, which has no text

// It waits for the disk, and throws Error. Bytecode names a source only by its package, so that is
// looked for among the library's.
std::string sourceBytes(const std::string& file, const Target& library, const Backends& backends);

} // namespace assay::ui
