// A finding's subject, as it would be built from another checkout of the library.
#pragma once

#include "engine/target/moved_paths.h"
#include "model/file/files.h"
#include "model/finding/origin.h"

namespace assay {

// The top of the library's tree. Empty if Assay did not build the library from its sources.
Path libraryFolderOf(const FindingOrigin& origin);

// Sources that `checkout` lacks are left out, and those that only it has, in the same folders, are
// added. The old include folders come last, for the headers that a build system generated there.
FindingOrigin withSourcesIn(FindingOrigin origin, const Path& checkout);

} // namespace assay
