// A patch for the example library that stops exampleCrashingInput, and none of its siblings.
#pragma once

#include <string>

namespace assay::test {

// A unified diff, whose root is the folder of miniconf.c.
std::string overfittingPatch();

} // namespace assay::test
