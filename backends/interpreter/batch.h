// Hands candidates to the runtime, and reads what became of them.
#pragma once

#include "backends/interpreter/thunk_program.h"

namespace assay::interpreter {

// All in one process, which works in a folder of its own under `scratchParent`.
std::vector<Tryout> tryBatch(const ThunkProgram& program, std::span<const Candidate> candidates,
                             std::span<const std::string> inputs, const Device& device,
                             const Path& scratchParent, const std::stop_token& stop);

// So that a stack shows the library, and the thunk or stub that it was reached through.
void dropRuntimeFrames(const ThunkProgram& program, Report& report);

} // namespace assay::interpreter
