#include "engine/followup/other_sources.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/seeds/sample_files.h"
#include "engine/target/source_folder.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::set<std::string> sourcesOnlyIn(const Path& checkout, const Path& original,
                                    const Target& target)
{
    const auto isOfLibrary = [&](const Path& file) {
        return isJvm(target)
                   ? file.extension() == ".java" && target.sources.front().ends_with(".java")
                   : isSourceFile(file);
    };
    std::set<Path> folders;
    for (const std::string& source : target.sources)
        folders.insert(Path(source).parent_path());
    std::set<std::string> added;
    for (const Path& folder : folders) {
        std::error_code unreadable;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
            const Path& file = entry.path();
            if (isOfLibrary(file) && !isThere(movedWord(file, checkout, original)) &&
                !isBesideTheLibrary(file.lexically_relative(checkout)))
                added.insert(file);
        }
    }
    return added;
}

} // namespace

Path libraryFolderOf(const FindingOrigin& origin)
{
    const bool isBuilt = origin.kind == SubjectKind::Plan || origin.kind == SubjectKind::Harness;
    return isBuilt && !origin.target.sources.empty() ? libraryRootOf(origin.target) : Path();
}

FindingOrigin withSourcesIn(FindingOrigin origin, const Path& checkout)
{
    const Path original = libraryFolderOf(origin);
    const Target before = origin.target;
    Target& target = origin.target;
    if (original.empty())
        return origin;
    target = movedTarget(before, {{original.string(), checkout.string()}});
    target.linkLibs = before.linkLibs; // a checkout has nothing built
    for (std::string& header : target.publicHeaders) {
        if (!isThere(header))
            header = movedWord(header, checkout, original);
    }

    const std::set<std::string> added =
        isThere(original) ? sourcesOnlyIn(checkout, original, target) : std::set<std::string>();
    std::erase_if(target.sources, [](const std::string& source) { return !isThere(source); });
    target.sources.insert(target.sources.end(), added.begin(), added.end());
    for (const std::string& folder : before.includeDirs) {
        if (std::ranges::count(target.includeDirs, folder) == 0)
            target.includeDirs.push_back(folder);
    }
    return origin;
}

} // namespace assay
