// The library's tree before and after a patch. One that is not the user's own is a private copy,
// which goes with this object.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/patch/patch_request.h"
#include "engine/patch/sides.h"
#include "model/patch/diff.h"

namespace assay::patch {

class Trees {
public:
    // Throws Error(BadInput) if the root, the patch or a revision is wrong.
    Trees(const PatchRequest& request, const Backends& backends, const Job& job);

    const Path& root() const { return m_root; }
    const Path& operator[](Side side) const { return m_trees[side]; }
    const Diff& diff() const { return m_diff; }
    const std::vector<Message>& remarks() const { return m_remarks; }
    const Path& scratch() const { return m_scratch.path(); }

    // Empty for a file that this side lacks.
    std::string textOf(const ChangedFile& file, Side side) const;

    // With the user's root wherever it names a copy.
    std::string withUsersPaths(std::string text) const;
    Target withUsersPaths(const Target& target) const;

private:
    Path copyOfRoot(const std::string& name) const;

    ScratchFolder m_scratch;
    Path m_root;
    Sided<Path> m_trees;
    Diff m_diff;
    std::vector<Message> m_remarks;
};

// Whether `patch` is `OLD..NEW`, and no file.
bool namesRevisions(const std::string& patch);

std::string replacedIn(std::string text, const std::string& old, const std::string& fresh);

} // namespace assay::patch
