// What the C library's functions do, since their bodies are not among a library's sources.
#pragma once

#include "engine/api/behaviour.h"

namespace assay {

// Null for a function that is not in the table.
const Behaviour* behaviourInCLibrary(std::string_view name);

// A call through a pointer named like an allocator or a deallocator is taken for one, because that
// is how libraries let their users replace malloc. Null for any other name.
const Behaviour* behaviourOfAllocatorHook(std::string_view name, std::string_view signature,
                                          std::size_t arguments);

} // namespace assay
