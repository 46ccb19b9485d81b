// Turns the answer of resources/jvm/audit into plans.
#pragma once

#include "engine/audit/jvm/compiled_harness.h"

namespace assay {

// A line is placed in its source file if that is found: beside the harness, in the layout of a
// Maven or Gradle build, or under the library's source roots. Else it is placed in the class file.
std::vector<LiftedFile> parseLiftAnswer(std::string_view answer, const std::vector<Path>& files,
                                        const Target& library);

} // namespace assay
