// Sorts the files that a build read: the library's own, the system's, and those that only this
// machine has, such as a header that a build system generated.
#pragma once

#include "engine/export/packager.h"
#include "engine/export/subject.h"

namespace assay {

Relocation relocationFor(const ExportSubject& subject, std::span<const HarnessKit> kits);
std::vector<ExportedFile> carriedFiles(const ExportSubject& subject, const Relocation& relocation);

} // namespace assay
