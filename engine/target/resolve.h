// Turns what the user named into the files and flags that the library is built from.
#pragma once

#include "model/target/target.h"

#include <set>

namespace assay {

struct ResolvedTarget {
    Target target;
    // Sources that came from a folder or a compilation database. Unlike those that the user named,
    // they may be left out if they do not compile.
    std::set<std::string> discovered;
};

// Throws Error(BadInput) for a file or folder that is not there.
ResolvedTarget resolveTarget(const TargetRequest& request);

// Likewise, but one that has a name needs no header, as when a harness is already written.
ResolvedTarget resolveNamedTarget(const TargetRequest& typed);

// With every path made absolute, so that it means the same from any working folder.
TargetRequest withAbsolutePaths(TargetRequest request);

} // namespace assay
