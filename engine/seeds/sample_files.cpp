#include "engine/seeds/sample_files.h"

#include "engine/project/file_name.h"
#include "engine/run/lines.h"
#include "engine/seeds/fuzzing_files.h"
#include "engine/seeds/walk.h"
#include "engine/target/source_folder.h"
#include "model/api/function.h"
#include "model/text/characters.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace assay {
namespace {

constexpr auto codeFolders = words("src", "source", "sources", "lib", "include", "inc");
constexpr auto projectMarks = words(".git", "README", "README.md", "LICENSE", "COPYING", "test",
                                    "tests", "samples", "examples");
constexpr auto sampleFolderStarts = words("test", "example", "sample", "demo", "fixture", "corpus",
                                          "corpora", "seed", "input", "data", "fuzz");
constexpr auto crashWords =
    words("crash", "crashes", "crasher", "crashers", "hang", "hangs", "artifacts", "findings",
          "leak", "oom", "timeout", "poc", "pocs", "cve", "clusterfuzz", "reproducers");
constexpr auto foreignFolders = words("third_party", "thirdparty", "vendor", "external", "deps",
                                      "node_modules", "debian", "CMakeFiles");
constexpr auto codeExtensions = words(
    ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".inc", ".inl", ".s", ".asm", ".m", ".py",
    ".sh", ".bat", ".ps1", ".pl", ".rb", ".js", ".go", ".rs", ".cs", ".java", ".lua", ".awk", ".am",
    ".in", ".ac", ".m4", ".mk", ".make", ".cmake", ".bazel", ".gn", ".build", ".sln", ".vcxproj",
    ".vcproj", ".filters", ".def", ".rc", ".o", ".a", ".so", ".lo", ".la", ".d", ".pyc", ".dict",
    ".options", ".patch", ".diff", ".log", ".expected", ".class", ".jar", ".kt");
constexpr auto paperworkStarts = words("readme", "license", "licence", "copying", "changelog",
                                       "authors", "makefile", "cmakelists", "dockerfile");

// `~/src/name` is a whole library among many, where `name/src/part` is only a part of one.
bool isTopOfProject(const Path& folder)
{
    return std::ranges::any_of(projectMarks, [&](std::string_view mark) {
        std::error_code ignored;
        return std::filesystem::exists(folder / mark, ignored);
    });
}

// Maven builds into `target`, and Gradle into `build/libs` or `build/classes/java/main`.
std::optional<Path> javaModuleAbove(const Path& file)
{
    constexpr int deepestOutput = 4;
    Path folder = absolutePath(file).parent_path();
    for (int depth = 0; depth < deepestOutput && !isSourceFile(file); ++depth) {
        const Path module = folder.parent_path();
        if ((folder.filename() == "target" && isThere(module / "pom.xml")) ||
            (folder.filename() == "build" &&
             (isThere(module / "build.gradle") || isThere(module / "build.gradle.kts"))))
            return module;
        folder = module;
    }
    return std::nullopt;
}

// A library's tree starts above its `src` or `include`, which may be one folder further up.
Path likelyRootOf(const Path& file)
{
    const auto holdsCode = [](const Path& each) {
        return isAnyOf(each.filename().string(), codeFolders);
    };
    Path folder = absolutePath(file).parent_path();
    if (const auto module = javaModuleAbove(file))
        return *module;
    if (holdsCode(folder) && !isThere(folder / ".git"))
        return folder.parent_path();
    if (holdsCode(folder.parent_path()) && !isTopOfProject(folder))
        return folder.parent_path().parent_path();
    return folder;
}

Path rootOf(const Path& file)
{
    const char* set = std::getenv(treeCeilingVariable);
    const std::string ceiling = set != nullptr ? absolutePath(set).string() + '/' : "/";
    const Path root = likelyRootOf(file);
    const bool isAbove = absolutePath(file).string().starts_with(ceiling) &&
                         !(root.string() + '/').starts_with(ceiling);
    return isAbove ? absolutePath(ceiling) : root;
}

// Such a folder holds much that has nothing to do with the library.
bool isSharedFolder(const Path& folder)
{
    const char* home = std::getenv("HOME");
    return std::distance(folder.begin(), folder.end()) <= 2 || folder == "/usr/local" ||
           (home != nullptr && folder == absolutePath(home));
}

std::set<Path> rootsOf(const Target& target)
{
    std::set<Path> roots;
    for (const std::string& source : target.sources)
        roots.insert(rootOf(source));
    for (const Path header : target.publicHeaders) {
        if (header.is_absolute())
            roots.insert(rootOf(header));
    }
    std::erase_if(roots, isSharedFolder);
    return roots;
}

bool suggestsCrash(const Path& path)
{
    const std::string name = path.filename();
    return name.starts_with("id:") ||
           std::ranges::any_of(wordsOfName(name),
                               [](const std::string& word) { return isAnyOf(word, crashWords); });
}

bool isSampleFolder(const Path& name)
{
    return std::ranges::any_of(wordsOfName(name.string()), [](const std::string& word) {
        return startsWithAny(word, sampleFolderStarts) || word.ends_with("suite");
    });
}

bool isTestSource(const Path& relative)
{
    const auto isForTesting = [](const std::string& word) {
        return contains(word, "test") || word.starts_with("example");
    };
    return isSourceFile(relative) &&
           std::ranges::any_of(wordsOfName(relative.string()), isForTesting);
}

bool isGrammar(const Path& file)
{
    return isAnyOf(file.extension().string(),
                   words(".re", ".re2c", ".l", ".lex", ".y", ".yy", ".rl", ".gperf", ".peg"));
}

// What a test should print is seldom in the language that the library reads.
bool isExpectedOutput(const Path& file)
{
    return containsAny(lowered(file.filename().string()),
                       words("output", "expect", "result", "error", ".out", ".err"));
}

bool isSpecification(const Path& file)
{
    const auto namesOne = [](const std::string& word) {
        return isAnyOf(word, words("spec", "specification", "syntax", "grammar"));
    };
    return isAnyOf(file.extension().string(), words(".txt", ".md", ".rst", ".adoc")) &&
           std::ranges::any_of(wordsOfName(file.stem().string()), namesOne);
}

bool isSample(const Path& relative)
{
    return std::ranges::any_of(relative.parent_path(), isSampleFolder) &&
           !suggestsCrash(relative) && !isFuzzersDictionary(relative) && !isSourceFile(relative) &&
           !isAnyOf(lowered(relative.extension().string()), codeExtensions) &&
           !startsWithAny(lowered(relative.filename().string()), paperworkStarts);
}

bool isProject(const Path& folder)
{
    std::error_code ignored;
    return std::filesystem::exists(folder / projectFileName, ignored);
}

// What an earlier run kept, its crashing inputs among it, is no sample. The project may also be the
// library's own folder.
bool isAssaysOwn(const Path& folder)
{
    return isProject(folder) ||
           (isAnyOf(folder.filename().string(), words("accepted", "cache", "plans", "suite")) &&
            isProject(folder.parent_path()));
}

bool isWorthEntering(const Path& folder)
{
    return !suggestsCrash(folder) && !isAnyOf(folder.filename().string(), foreignFolders) &&
           !isAssaysOwn(folder);
}

void sortInto(LibraryFiles& files, const Path& file, const Path& relative)
{
    if (isSample(relative))
        files.samples.insert(file);
    if (speaksOfFuzzing(relative.string()))
        return;
    if (isSourceFile(file))
        files.sources.insert(file);
    if (isGrammar(relative) && !isBesideTheLibrary(relative))
        files.grammars.insert(file);
    else if (isTestSource(relative))
        files.testSources.insert(file);
    else if ((isSample(relative) && !isExpectedOutput(relative)) || isSpecification(relative))
        files.testData.insert(file);
}

} // namespace

Path libraryRootOf(const Target& target)
{
    const std::set<Path> roots = rootsOf(target);
    if (roots.empty())
        return {};
    Path common;
    const auto [end, other] = std::ranges::mismatch(*roots.begin(), *roots.rbegin());
    std::for_each(roots.begin()->begin(), end, [&](const Path& part) { common /= part; });
    if (!isSharedFolder(common))
        return common;
    // Some files lie elsewhere, such as those that a build generated.
    return *std::ranges::max_element(roots, {}, [&](const Path& root) {
        return std::ranges::count(target.sources, root, rootOf);
    });
}

LibraryFiles findLibraryFiles(const Target& target)
{
    LibraryFiles files;
    for (const Path& root : rootsOf(target)) {
        for (const Path& file : walk(root, Links::Skip, isWorthEntering))
            sortInto(files, file, file.lexically_relative(root));
    }
    for (const std::string& source : target.sources)
        files.testSources.erase(source);
    return files;
}

std::vector<Path> findSampleFiles(const Target& target)
{
    const std::set<Path> samples = findLibraryFiles(target).samples;
    return {samples.begin(), samples.end()};
}

} // namespace assay
