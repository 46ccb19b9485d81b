// Reads the bounds that one file sets, by its kind.
#pragma once

#include "engine/audit/bounds/bounds.h"
#include "engine/audit/bounds/lined_text.h"

namespace assay {
struct ProjectYaml;
}

namespace assay::bounds {

using Bounds = std::vector<Bound>; // whose locations have a line, and no file yet

Bounds inOptionsFile(const LinedText& text, const std::string& fuzzer);
Bounds inSanitizerOptions(const LinedText& text, BoundScope scope); // `a=0:b=1`

// `scope` is that of what the script itself runs. What it compiles in or writes outlasts it.
Bounds inScript(const LinedText& script, BoundScope scope);
Bounds inDockerfile(const LinedText& text);

// In __asan_default_options and its like.
Bounds inSource(const std::string& text, const std::string& fuzzer);

Bounds inProjectFile(const ProjectYaml& project);

void append(Bounds& bounds, const Bounds& more);

} // namespace assay::bounds
