// The exports that are folders: harnesses with all that builds them, their certificate and a
// README.
#pragma once

#include "engine/export/subject.h"

namespace assay {

struct PackedFolder {
    std::vector<ExportedFile> files;
    std::vector<Message> warnings; // the README has them too
};

// A suite has a folder for each harness.
PackedFolder bundleOf(const ExportSubject& subject, const Backends& backends);

PackedFolder ossFuzzFolderOf(const ExportSubject& subject, const Backends& backends);

} // namespace assay
