#include "engine/patch/java_sources.h"

#include "engine/jvm/class_path.h"
#include "engine/jvm/jvm_target.h"
#include "engine/run/lines.h"
#include "engine/target/source_folder.h"
#include "model/append.h"

#include <algorithm>
#include <set>

namespace assay::patch {
namespace {

std::set<Path> sourceRootsChanged(const Trees& trees)
{
    std::set<Path> roots;
    for (const ChangedFile& file : trees.diff()) {
        const Path& tree = trees[file.before.empty() ? Side::After : Side::Before];
        const Path source = tree / (file.before.empty() ? file.after : file.before);
        if (!isJavaLibrarySource(source))
            continue;
        const Path root = readJavaSourceFile(source).root;
        const bool isInTree = (root / "").string().starts_with((tree / "").string());
        const Path relative = isInTree ? root.lexically_relative(tree) : ".";
        if (relative == "." || !isBesideTheLibrary(relative))
            roots.insert(absolutePath(trees[Side::Before] / relative));
    }
    return roots;
}

} // namespace

bool isJavaLibrarySource(const Path& file)
{
    return file.extension() == ".java" && file.stem() != "module-info" &&
           !containsAny(readText(file), words("fuzzerTestOneInput", "import org.junit",
                                              "import static org.junit", "import org.testng"));
}

TargetRequest fromJavaSources(TargetRequest target, const Trees& trees)
{
    const Target named = resolveJvmTarget(target);
    std::vector<std::string> sources;
    std::vector<std::string> classes;
    for (const std::string& source : named.sources)
        (source.ends_with(".java") ? sources : classes).push_back(source);
    for (const Path& root : sources.empty() ? sourceRootsChanged(trees) : std::set<Path>())
        std::ranges::copy(filesOfJavaTree(root, ".java"), std::back_inserter(sources));
    std::erase_if(sources, std::not_fn(isJavaLibrarySource));
    if (sources.empty())
        return target;

    target.name = named.name;
    target.headers.clear();
    target.classPath.clear();
    target.sources = std::move(sources);
    target.linkLibs = std::move(classes);
    append(target.linkLibs, named.linkLibs);
    return target;
}

} // namespace assay::patch
