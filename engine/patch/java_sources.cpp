#include "engine/patch/java_sources.h"

#include "engine/jvm/jvm_target.h"
#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"
#include "engine/seeds/walk.h"
#include "engine/target/source_folder.h"
#include "model/append.h"

#include <algorithm>
#include <set>

namespace assay::patch {
namespace {

bool isJavaSource(const Path& file)
{
    return file.extension() == ".java" && file.filename() != "module-info.java";
}

// The folder above those that spell its package.
Path sourceRootOf(const Path& file, std::string_view text)
{
    const SourceTokens tokens = tokensOfSource(text);
    const auto first = std::ranges::find(tokens, "package", &SourceToken::text);
    const auto last = std::ranges::find(first, tokens.end(), ";", &SourceToken::text);
    Path folder = file.parent_path();
    for (auto part = last; part != first && last != tokens.end();) {
        if ((--part)->text == folder.filename())
            folder = folder.parent_path();
    }
    return folder;
}

bool isHarnessOrTest(const Path& file)
{
    return containsAny(readText(file), words("fuzzerTestOneInput", "import org.junit",
                                             "import static org.junit", "import org.testng"));
}

} // namespace

bool isJavaLibrarySource(const Path& file, std::string_view text)
{
    return isJavaSource(file) && !isBesideTheLibrary(sourceRootOf(file, text)) &&
           !contains(text, "fuzzerTestOneInput");
}

TargetRequest fromJavaSources(TargetRequest target, const Path& harness, const Trees& trees)
{
    const Target named = resolveJvmTarget(target);
    if (std::ranges::any_of(named.sources, isJavaSource))
        return target;

    std::set<Path> sources;
    for (const ChangedFile& file : trees.diff()) {
        const std::string text = trees.textOf(file, file.after.empty() ? Side::Before : Side::After);
        if (!isJavaLibrarySource(file.path(), text))
            continue;
        const Path root = absolutePath(trees[Side::Before] / sourceRootOf(file.path(), text));
        for (const Path& source : walk(root, Links::Skip, [](const Path&) { return true; })) {
            if (isJavaSource(source) && !isHarnessOrTest(source) && source != absolutePath(harness))
                sources.insert(source);
        }
    }
    if (sources.empty())
        return target;

    target.name = named.name;
    target.language = Language::Jvm;
    target.headers.clear();
    target.classPath.clear();
    target.sources = {sources.begin(), sources.end()};
    target.linkLibs = named.sources;
    append(target.linkLibs, named.linkLibs);
    return target;
}

} // namespace assay::patch
