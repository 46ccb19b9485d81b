// Recognises a library's own fuzz harnesses and dictionaries, from which Assay learns nothing.
#pragma once

#include "model/file/files.h"

namespace assay {

// For a path from the top of the library's tree, or an #include line.
bool speaksOfFuzzing(std::string_view name);

bool isFuzzHarness(std::string_view source);

// Whether it is a harness, or includes a file that speaks of fuzzing.
bool usesFuzzer(std::string_view source);

bool isFuzzersDictionary(const Path& relative);

} // namespace assay
