// The words that clang is given.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more);

bool isCxxSource(const Path& source);

// Throws Error(BadInput) if the knobs' optimisation is no -O flag.
Words flavourFlags(const Flavour& flavour);

// The target's flags, then the flavour's, which therefore win.
Words flagsForSource(const Target& target, const Flavour& flavour, const std::string& source);

// Lets a library do what older compilers only warned of. A harness gets no such leave.
Words toleranceFlags();

// A driver is optimised, not instrumented, and takes only the flags that choose the machine.
Words driverFlags(const Target& target);

// What follows the objects: the sanitizers' runtimes and the target's link words.
Words linkFlags(const BuiltLibrary& library);

// The archives and shared libraries that the target names by their paths.
std::vector<Path> linkedFiles(const Target& target);

} // namespace assay
