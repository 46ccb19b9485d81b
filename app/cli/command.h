// The `assay` command: finds the verb, runs it, and prints its answer or its error.
#pragma once

#include "app/cli/syntax/syntax.h"

namespace assay::cli {

// `words` follow the program's name. Returns the exit code.
int runCommand(Words words);

} // namespace assay::cli
