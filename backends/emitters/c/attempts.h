// The statements that catch an error which a library throws, or reports by longjmp.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

inline constexpr int deepestAttempt = 32; // as runtime/snippets/attempts.c allows

// One that catches exceptions needs no setjmp, unless something is known to jump.
bool expectsJump(const Plan& plan, const Attempt& attempt);
bool holdsJumpTarget(const Plan& plan, const Sequence& steps);

// `buffer` is the library's own jmp_buf, or NULL.
Statement afterSetjmp(const std::string& buffer, Block body, Block onError);
Statement tried(std::vector<std::string> exceptions, Block body, Block onError);
Statement closeAttempts(int leftOpen);

// Keeps each variable that changes after a setjmp, and outlives it, from being undone by a jump.
// The variables must have been declared.
void pinAcrossJumps(Block& function, const Variables& variables);

} // namespace assay::source
