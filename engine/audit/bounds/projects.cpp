#include "engine/audit/bounds/projects.h"

#include "model/message/texts/build_bounds.def"

#include <algorithm>

namespace assay::bounds {
namespace {

namespace fs = std::filesystem;

std::vector<Path> filesUnder(const Path& root, const Job& job)
{
    std::vector<Path> files;
    std::error_code problem;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                           problem);
    for (; !problem && entry != end(entry); entry.increment(problem)) {
        job.throwIfCancelled();
        if (std::error_code ignored; entry->is_regular_file(ignored))
            files.push_back(entry->path());
        else if (entry->path().filename() == ".git")
            entry.disable_recursion_pending();
    }
    if (problem)
        throw Error(ErrorKind::BadInput, text::boundsUnreadable(root, problem.message()));
    return files;
}

class Layout {
public:
    Layout(Path root, const std::vector<Path>& files) : m_root(std::move(root))
    {
        for (const Path& file : files) {
            const Path name = file.filename();
            if (name == "project.yaml" || name == "build.sh" || name == "Dockerfile")
                m_projects.insert(ownerOf(file.parent_path()));
            if (name == "project.yaml")
                m_declared.insert(ownerOf(file.parent_path()));
        }
        for (const Path& project : m_projects)
            m_collections.insert(project.parent_path());
    }

    // The nearest folder with a project.yaml, or else the outermost with other build files, or else
    // one that stands beside such a folder.
    Path projectOf(const Path& file) const
    {
        Path built;
        Path beside = m_root;
        for (Path folder = file.parent_path();; folder = folder.parent_path()) {
            if (m_declared.contains(folder))
                return folder;
            if (m_projects.contains(folder))
                built = folder;
            if (folder == m_root || !folder.has_relative_path())
                return built.empty() ? beside : built;
            if (m_collections.contains(folder.parent_path()))
                beside = folder;
        }
    }

private:
    // Such as .clusterfuzzlite, which holds the build files of the repository around it.
    Path ownerOf(const Path& folder) const
    {
        const bool isHidden = folder != m_root && folder.filename().string().starts_with('.');
        return isHidden ? folder.parent_path() : folder;
    }

    Path m_root;
    std::set<Path> m_projects;
    std::set<Path> m_declared;
    std::set<Path> m_collections;
};

// Beside its projects, a checkout of OSS-Fuzz holds the service's own images and scripts.
Path projectsIn(const Path& root)
{
    const bool isService = isThere(root / "projects") && isThere(root / "infra" / "base-images");
    return isService ? root / "projects" : root;
}

} // namespace

std::map<Path, std::set<Path>> filesByProject(const std::vector<Path>& paths, const Job& job)
{
    std::map<Path, std::set<Path>> projects;
    for (const Path& given : paths) {
        const Path path = absolutePath(given);
        if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
            projects[path.parent_path()].insert(path);
            continue;
        }
        const Path root = projectsIn(path);
        const std::vector<Path> files = filesUnder(root, job);
        const Layout layout(root, files);
        for (const Path& file : files)
            projects[layout.projectOf(file)].insert(file);
    }
    return projects;
}

} // namespace assay::bounds
