#include "engine/patch/trees.h"

#include "engine/patch/patcher.h"
#include "engine/run/lines.h"
#include "engine/target/moved_paths.h"
#include "engine/target/project_copy.h"
#include "model/message/texts/patch.def"

namespace assay::patch {
namespace {

constexpr std::string_view betweenRevisions = "..";

Path requireRoot(const Path& root)
{
    if (std::error_code ignored; !std::filesystem::is_directory(root, ignored))
        throw Error(ErrorKind::BadInput, text::patchNoRoot(root));
    return std::filesystem::canonical(root);
}

// As for git, a side that is left out is HEAD.
Sided<std::string> revisionsIn(const std::string& range)
{
    const std::size_t at = range.find(betweenRevisions);
    const auto orHead = [](const std::string& name) { return name.empty() ? "HEAD" : name; };
    return {orHead(range.substr(0, at)), orHead(range.substr(at + betweenRevisions.size()))};
}

} // namespace

Trees::Trees(const PatchRequest& request, const Backends& backends, const Job& job)
    : m_scratch(std::filesystem::canonical(std::filesystem::temp_directory_path())),
      m_root(requireRoot(request.root))
{
    job.stage(text::patchApplying());
    const Patcher& patcher = *backends.patcher;
    const bool hasRevisions = namesRevisions(request.patch);
    m_trees = {copyOfRoot("before"), copyOfRoot("after")};
    if (hasRevisions) {
        for (const Side side : bothSides)
            patcher.restore(m_root, revisionsIn(request.patch)[side], m_trees[side], job.stop);
    } else if (request.isApplied) {
        m_remarks = patcher.apply({request.patch, m_root, m_trees.before, PatchDirection::Reverse},
                                  job.stop);
    } else {
        m_remarks = patcher.apply({request.patch, m_root, m_trees.after}, job.stop);
    }
    m_diff = patcher.compare(m_trees.before, m_trees.after, job.stop);

    // What is built from the user's own tree stays in the project's cache for other jobs.
    if (!hasRevisions)
        m_trees[request.isApplied ? Side::After : Side::Before] = m_root;
}

std::string Trees::textOf(const ChangedFile& file, Side side) const
{
    const std::string& path = side == Side::Before ? file.before : file.after;
    return path.empty() ? "" : readText(m_trees[side] / path);
}

std::string Trees::withUsersPaths(std::string text) const
{
    for (const Side side : bothSides)
        text = replacedIn(std::move(text), m_trees[side], m_root);
    return text;
}

Target Trees::withUsersPaths(const Target& target) const
{
    return movedTarget(target, {{m_trees.before, m_root}, {m_trees.after, m_root}});
}

Path Trees::copyOfRoot(const std::string& name) const
{
    const BuildPlace place{m_root, m_scratch / name};
    copyProject(place);
    return place.tree();
}

bool namesRevisions(const std::string& patch)
{
    return contains(patch, betweenRevisions) && !contains(patch, "../") && !isTaken(patch);
}

std::string replacedIn(std::string text, const std::string& old, const std::string& fresh)
{
    for (std::size_t at = text.find(old); at != std::string::npos && !old.empty();
         at = text.find(old, at + fresh.size()))
        text.replace(at, old.size(), fresh);
    return text;
}

} // namespace assay::patch
