// What a function's name says of its part in a crash. These are conventions of C's users, and no
// library's own.
#pragma once

#include "engine/triage/cause.h"

namespace assay {

// Without what the optimiser adds: `parse` for `parse.part.0`.
std::string plainName(const Frame& frame);

// Without its scopes and parameters too. Line tables name an inlined C++ function no better than
// that, so only this is the same in every build: `parse` for `bool xml::Reader::parse<char>(int)`.
std::string bareName(const Frame& frame);

bool isIgnored(const Frame& frame, const IgnoredFrames& ignored);

// Each does just what it is told, so a fault in it is its caller's.
bool isAccessPrimitive(const Frame& frame);  // read_u32, my_memcpy
bool isAllocatorWrapper(const Frame& frame); // xmalloc, lib_free
bool isFailureWrapper(const Frame& frame);   // die, lib_assert_failed

bool speaksOfCopying(const Frame& frame);

} // namespace assay
