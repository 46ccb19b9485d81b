// Where the files that a certificate names are now: in another checkout, or in a project that has
// moved.
#pragma once

#include "engine/target/moved_paths.h"
#include "model/certificate/certificate.h"
#include "model/file/files.h"
#include "model/plan/plan.h"

namespace assay {

class Whereabouts {
public:
    // `checkout` stands in for the library's folder, unless it is empty.
    Whereabouts(const Certificate& certificate, const Path& certificateFile, const Path& checkout);

    // Of a path, or of a flag that holds one, such as -I/src/include.
    std::string of(const std::string& word) const;
    Plan of(Plan plan) const;

private:
    void followProject(const Path& certificateFile, bool hasCheckout);
    void findStrays(const Path& checkout);
    std::string anchored(const std::string& path, const Target& target) const;

    std::vector<FileDigest> m_inputs;
    Path m_root;
    PathMoves m_moves;
};

} // namespace assay
