#include "engine/patch/targets.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "engine/patch/java_sources.h"
#include "engine/run/lines.h"
#include "engine/target/moved_paths.h"
#include "engine/target/resolve.h"
#include "engine/target/source_folder.h"
#include "model/append.h"

#include <algorithm>

namespace assay::patch {
namespace {

// The root is known by its real path, so a path that leads to it through a link must be too.
std::string throughNoLink(const std::string& path, const Trees& trees)
{
    std::error_code ignored;
    const std::string real = std::filesystem::weakly_canonical(path, ignored);
    const bool isUnderRoot = (real + "/").starts_with(trees.root().string() + "/");
    return isUnderRoot && !path.starts_with(trees.root().string() + "/") ? real : path;
}

bool hasSource(const Target& target, const Path& file)
{
    return std::ranges::count(target.sources, file.string()) > 0;
}

// An added file joins the library if it lies among its sources.
bool joins(const Target& target, const ChangedFile& file, const Trees& trees)
{
    if (file.after.empty())
        return false;
    if (!file.before.empty())
        return hasSource(target, trees[Side::Before] / file.before);
    if (isJvm(target))
        return isJavaLibrarySource(trees[Side::After] / file.after);
    const Path added = trees[Side::Before] / file.after;
    return isSourceFile(added) && std::ranges::any_of(target.sources, [&](const Path& source) {
               const Path relative = added.lexically_relative(source.parent_path());
               return !isBesideTheLibrary(relative); // which `..` is, too
           });
}

// No other source can tell that the patch is there, and nor can the user's harness.
bool changesOnlySources(const Target& target, const PatchRequest& request, const Trees& trees)
{
    const std::string harness = request.harness.empty() ? "" : readText(request.harness);
    return !isJvm(target) && std::ranges::all_of(trees.diff(), [&](const ChangedFile& file) {
        const Path path = file.path();
        const bool isHarmless = isBesideTheLibrary(path) || !path.has_extension() ||
                                isAnyOf(path.extension().string(), words(".md", ".txt", ".rst"));
        return (joins(target, file, trees) || (isHarmless && !isBuiltFrom(target, file, trees))) &&
               !contains(harness, path.filename().string() + "\"");
    });
}

Target withOnlyChangedSourcesMoved(const Target& unpatched, const Target& moved, const Trees& trees)
{
    Target target = unpatched;
    for (const ChangedFile& file : trees.diff()) {
        if (!joins(unpatched, file, trees))
            continue;
        const std::string source = trees[Side::After] / file.after;
        std::erase(target.sources, trees[Side::Before] / file.before);
        target.sources.push_back(source);
        std::vector<std::string>& flags = target.sourceFlags[source];
        if (moved.sourceFlags.contains(source))
            flags = moved.sourceFlags.at(source);
        for (const std::string& folder : moved.includeDirs)
            flags.push_back("-I" + folder);
    }
    return target;
}

} // namespace

TargetRequest unpatchedRequest(const PatchRequest& request, const Trees& trees)
{
    TargetRequest target = withAbsolutePaths(request.target);
    const bool isJava = isJvm(target);
    if (!request.harness.empty()) {
        const Path harness = absolutePath(request.harness);
        std::erase(target.sources, harness);
        // A copy of it is compiled, which must still find the headers beside it.
        if (!isJava)
            target.cflags.push_back("-idirafter" + harness.parent_path().string());
        if (isSourceFile(harness) && harness.extension() != ".c") // the library may be in C
            append(target.linkLibs, {"-lstdc++", "-fsanitize-link-c++-runtime"});
    }
    const auto moved = [&](const std::string& word) {
        return movedWord(word.starts_with('/') ? throughNoLink(word, trees) : word, trees.root(),
                         trees[Side::Before]);
    };
    for (auto* list : {&target.headers, &target.sources, &target.includeDirs, &target.cflags}) {
        std::ranges::transform(*list, list->begin(), moved);
        std::erase_if(*list, [&](const std::string& word) {
            return word.starts_with('/') && !isThere(word) &&
                   isThere(movedWord(word, trees[Side::Before], trees[Side::After]));
        });
    }
    target.projectFolder = moved(target.projectFolder);
    if (!target.compileCommands.empty() && trees[Side::Before] != trees.root()) {
        const std::string database = readText(target.compileCommands);
        target.compileCommands = trees.scratch() / "compile_commands.json";
        writeFile(target.compileCommands, replacedIn(database, trees.root(), trees[Side::Before]));
    }
    return isJava ? fromJavaSources(std::move(target), trees) : target;
}

Target patchedTarget(const Target& unpatched, const PatchRequest& request, const Trees& trees)
{
    const Path& after = trees[Side::After];
    Target target = movedTarget(unpatched, {{trees[Side::Before], after}});
    target.linkLibs = unpatched.linkLibs; // a copy has nothing built
    for (const ChangedFile& file : trees.diff()) {
        if (file.before == file.after)
            continue;
        std::erase(target.sources, after / file.before);
        if (!joins(unpatched, file, trees))
            continue;
        const std::string like = file.before.empty() && !target.sources.empty()
                                     ? target.sources.front()
                                     : (after / file.before).string();
        if (target.sourceFlags.contains(like))
            target.sourceFlags[after / file.after] = target.sourceFlags.at(like);
        target.sources.push_back(after / file.after);
    }
    return changesOnlySources(unpatched, request, trees)
               ? withOnlyChangedSourcesMoved(unpatched, target, trees)
               : target;
}

bool isBuiltFrom(const Target& unpatched, const ChangedFile& file, const Trees& trees)
{
    const Path path = file.path();
    if (joins(unpatched, file, trees) || hasSource(unpatched, trees[Side::Before] / file.before))
        return true;
    const bool isIncluded =
        isHeaderFile(path) ||
        isAnyOf(path.extension().string(), words(".inc", ".inl", ".ipp", ".tcc", ".def", ".tab"));
    const std::string whole = trees[Side::Before] / path;
    const auto holdsIt = [&](const Path& folder) {
        return !isBesideTheLibrary(Path(whole).lexically_relative(folder).parent_path());
    };
    return isIncluded && (!isBesideTheLibrary(path.parent_path()) ||
                          std::ranges::any_of(unpatched.includeDirs, holdsIt));
}

} // namespace assay::patch
