// The private copy in which a project is configured, and the way back from its paths to ones that
// last.
#pragma once

#include "engine/target/build_systems.h"

namespace assay {

// Makes `place.tree()` anew. It leaves out version control, compiled files and Assay's projects.
void copyProject(const BuildPlace& place);

class LastingPaths {
public:
    // Copies the code that configuring made or changed into `kept`.
    LastingPaths(BuildPlace place, Path kept);

    // The user's own file, unless it was generated.
    Path fileFor(const Path& file) const;

    // With lasting paths. A folder of the copy becomes two: what was generated, then the user's.
    std::vector<std::string> flagsFor(const Path& source, std::vector<std::string> flags) const;

private:
    std::vector<Path> foldersFor(const Path& folder) const;

    BuildPlace m_place;
    Path m_kept;
    std::set<Path> m_generated; // in the copy, with the folders above them
};

} // namespace assay
