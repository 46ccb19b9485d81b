// Builds a traced harness, and keeps it for the next input that is tried.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

// From the library's cache folder, unless the harness, the library or a header has changed.
// A Java program is always built anew, and lasts as long as `scratch`.
Program tracedProgram(const Traced& traced, const BuiltLibrary& library, const Toolchain& toolchain,
                      const Path& scratch, const std::stop_token& stop);

} // namespace assay
