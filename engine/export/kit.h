// Gathers what a harness needs on another machine.
#pragma once

#include "engine/export/packager.h"
#include "engine/export/subject.h"

namespace assay {

struct Kits {
    std::vector<HarnessKit> kits; // one for each of the subject's harnesses
    Relocation relocation;
    std::vector<ExportedFile> carried; // what the builds read that no checkout of the library has
    std::vector<Message> warnings;
};

// Throws Error if a harness has no plan, or its plan cannot be emitted.
Kits kitsFor(const ExportSubject& subject, const Backends& backends);

// OSS-Fuzz runs only programs whose names are ASCII letters, digits, `_` and `-`.
std::string programName(std::string_view name);

} // namespace assay
