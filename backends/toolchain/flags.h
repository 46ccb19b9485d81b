// The words that clang is given, by Assay's own builds and by the build.sh that it ships.
#pragma once

#include "engine/build/detector_flags.h"

namespace assay {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more);

bool isCxxSource(const Path& source);

bool namesStandard(const std::string& flag);

// A library in both languages has one list of flags, and each refuses the other's standard.
Words withoutOtherStandard(Words flags, const std::string& source);

// A C++ harness needs C++11, whatever older standard the library is built with.
Words withHarnessStandard(Words flags);

// Throws Error(BadInput) if the knobs' optimisation is no -O flag.
Words flavourFlags(const Flavour& flavour);

// The target's flags, then the flavour's, which therefore win.
Words flagsForSource(const Target& target, const Flavour& flavour, const std::string& source);

Words harnessFlags(const BuiltLibrary& library, const SourceFile& harness);

// Lets a library do what older compilers only warned of. The gates give a harness no such leave.
Words toleranceFlags();

// A driver is optimised, not instrumented, and takes only the flags that choose the machine.
Words driverFlags(const Target& target);

// What follows the objects.
Words linkFlags(const Target& target);

// The archives and shared libraries that the target names by their paths.
std::vector<Path> linkedFiles(const Target& target);

} // namespace assay
