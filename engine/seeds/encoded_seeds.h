// Seeds from the library's own encoder: the buffers that one call of a plan writes and a later call
// reads.
#pragma once

#include "engine/build/toolchain.h"

#include <span>

namespace assay {

bool readsBackWhatItWrote(const Plan& plan);

// Compiles the plan with a tap before each such read, and runs it on up to 256 of the inputs, for
// at most 10 s. Gives up to 128 buffers of at most 64 KiB, none twice; a fault only ends the list
// early. A plan that reads nothing back costs no build. Throws as emitting and building do.
std::vector<std::string> encodedSeeds(const Plan& plan, const BuiltLibrary& library,
                                      std::span<const std::string> inputs, const Backends& backends,
                                      const std::stop_token& stop);

} // namespace assay
