// The symbols, flags and attributes by which a sanitizer is known to be on, off or turned down.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

// How a symbol starts that instrumented code refers to; empty if the detector needs no such code.
std::string_view markOfInstrumented(Detector detector);

// A function with which a library changes the detector's options or hides memory from it.
bool isSettingOf(Detector detector, std::string_view symbol);

// `sanitizer` is a word of no_sanitize() or of -fno-sanitize=.
bool exemptsFrom(Detector detector, std::string_view sanitizer);

bool switchesOff(Detector detector, std::string_view flag); // -fno-sanitize=
bool mayWeaken(Detector detector, std::string_view flag);   // one that a later flag does not undo

bool isAssembly(const std::string& source);
bool linksForeignCode(const std::string& linkerWord); // not a folder, nor a part of the C library
bool isCallIntoCxxLibrary(const Symbol& symbol);

} // namespace assay
