#include "engine/verify/whereabouts.h"

#include "engine/build/evidence.h"
#include "engine/project/file_name.h"

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr int deepestInProject = 4;             // suite/TARGET/PLAN/certificate.json
constexpr std::size_t mostEntriesSeen = 200000; // of a checkout, in looking for a generated file

bool isWithin(const Path& path, const Path& folder)
{
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

// The nearest first, and without the file system's root.
std::vector<Path> foldersAbove(const Path& path)
{
    std::vector<Path> folders;
    for (Path folder = path.parent_path(); folder.has_relative_path();
         folder = folder.parent_path())
        folders.push_back(folder);
    return folders;
}

// The recorded root, unless none of its files is in the checkout: the user may have named a folder
// above or below it, and an old certificate records none.
Path folderMatching(const BuildRecord& build, const Path& checkout)
{
    std::map<Path, int> filesFound;
    for (const FileDigest& input : build.inputs) {
        for (const Path& folder : foldersAbove(input.path)) {
            if (isThere(checkout / Path(input.path).lexically_relative(folder)))
                ++filesFound[folder];
        }
    }
    if (filesFound.contains(build.root) || (filesFound.empty() && !build.root.empty()))
        return build.root;
    if (filesFound.empty())
        return "/";
    return std::ranges::max_element(filesFound, {}, [](const auto& each) { return each.second; })
        ->first;
}

std::optional<Path> projectAround(const Path& file)
{
    const std::vector<Path> folders = foldersAbove(file);
    for (std::size_t up = 0; up < folders.size() && up < deepestInProject; ++up) {
        if (isThere(folders[up] / projectFileName))
            return folders[up];
    }
    return std::nullopt;
}

} // namespace

Whereabouts::Whereabouts(const Certificate& certificate, const Path& certificateFile,
                         const Path& checkout)
{
    if (!certificate.build)
        return;
    m_inputs = certificate.build->inputs;
    if (!checkout.empty()) {
        m_root = folderMatching(*certificate.build, checkout);
        m_moves[m_root == "/" ? "" : m_root.string()] = checkout;
    }
    followProject(certificateFile, !checkout.empty());
    if (!checkout.empty())
        findStrays(checkout);
}

// The files that a build system generated are kept in the project, and so may the library be.
void Whereabouts::followProject(const Path& certificateFile, bool hasCheckout)
{
    const auto project = projectAround(certificateFile);
    for (const FileDigest& input : m_inputs) {
        if (!project || isThere(of(input.path)))
            continue;
        for (const Path& folder : foldersAbove(input.path)) {
            const Path part = folder.filename();
            const bool hasMoved = !hasCheckout && !isThere(folder.parent_path());
            if ((part == "imported" || hasMoved) &&
                isThere(*project / part / Path(input.path).lexically_relative(folder)))
                m_moves[folder] = *project / part;
        }
    }
}

// A stranger has no such project, but may have generated the same files somewhere in the checkout.
void Whereabouts::findStrays(const Path& checkout)
{
    std::multimap<Path, FileDigest> wanted;
    for (const FileDigest& input : m_inputs) {
        const bool isGenerated = input.path.find("/imported/") != std::string::npos;
        if ((isGenerated || !isWithin(input.path, m_root)) && !isThere(of(input.path)))
            wanted.emplace(Path(input.path).filename(), input);
    }
    std::error_code problem;
    fs::recursive_directory_iterator entry(checkout, fs::directory_options::skip_permission_denied,
                                           problem);
    for (std::size_t seen = 0;
         !wanted.empty() && !problem && entry != end(entry) && seen < mostEntriesSeen;
         entry.increment(problem), ++seen) {
        const auto [first, last] = wanted.equal_range(entry->path().filename());
        for (auto namesake = first; namesake != last; ++namesake) {
            const FileDigest& input = namesake->second;
            if (digestOfFile(entry->path()) != input.sha256)
                continue;
            m_moves[input.path] = entry->path();
            // The folders that hold it may be on the include path.
            Path to = entry->path().parent_path();
            for (const Path& from : foldersAbove(input.path)) {
                if (isThere(of(from.string())))
                    break;
                m_moves[from] = to;
                if (from.filename() != to.filename())
                    break;
                to = to.parent_path();
            }
        }
    }
}

std::string Whereabouts::of(const std::string& word) const
{
    return movedWord(word, m_moves);
}

// A plan's relative paths started from the folder that its certificate was issued in.
std::string Whereabouts::anchored(const std::string& path, const Target& target) const
{
    if (target.sources.empty() || Path(path).is_absolute())
        return path;
    const std::string tail = "/" + Path(target.sources[0]).lexically_normal().string();
    for (const FileDigest& input : m_inputs) {
        if (input.path.ends_with(tail))
            return absolutePath(input.path.substr(0, input.path.size() - tail.size()) + "/" + path);
    }
    return absolutePath(path);
}

Plan Whereabouts::of(Plan plan) const
{
    const Target recorded = plan.target;
    Target& target = plan.target;
    for (auto* paths : {&target.sources, &target.includeDirs, &target.seedDirs}) {
        for (std::string& path : *paths)
            path = anchored(path, recorded);
    }
    target.sourceFlags.clear();
    for (const auto& [source, flags] : recorded.sourceFlags)
        target.sourceFlags[anchored(source, recorded)] = flags;
    target = movedTarget(std::move(target), m_moves);
    for (auto& [key, function] : plan.functions)
        function.header = of(function.header);
    if (plan.appEntry)
        plan.appEntry->header = of(plan.appEntry->header);
    return plan;
}

} // namespace assay
