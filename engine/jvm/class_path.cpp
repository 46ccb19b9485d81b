#include "engine/jvm/class_path.h"

#include "engine/project/file_name.h"
#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"
#include "model/append.h"
#include "model/message/error.h"
#include "model/message/texts/java_api.def"
#include "model/message/texts/target.def"
#include "model/spelling.h"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFilesInJavaTree = 200'000;

std::vector<std::string> jarsInFolder(const Path& folder)
{
    std::vector<std::string> jars;
    std::error_code problem;
    for (fs::directory_iterator each(folder, problem), end; !problem && each != end;
         each.increment(problem)) {
        if (each->path().extension() == ".jar" || each->path().extension() == ".JAR")
            jars.push_back(each->path());
    }
    if (jars.empty())
        throw Error(ErrorKind::BadInput, text::javaNoJarsIn(folder));
    std::ranges::sort(jars);
    return jars;
}

// Names such as `test` and `example` are usual for packages too, so only a build's layout counts.
bool isOutsideJavaLibrary(const Path& folder)
{
    const std::string name = folder.filename();
    const Path above = folder.parent_path();
    if (name.starts_with('.') || isThere(folder / projectFileName))
        return true;
    if (above.filename() == "src" && isThere(above / "main"))
        return name != "main";
    return isAnyOf(name, words("target", "build", "test", "tests")) &&
           std::ranges::any_of(words("pom.xml", "build.gradle", "build.gradle.kts", "build.xml"),
                               [&](std::string_view file) { return isThere(above / file); });
}

} // namespace

std::vector<std::string> classPathEntries(const std::vector<std::string>& words)
{
    std::vector<std::string> entries;
    for (const std::string& word : words) {
        for (const auto part : std::views::split(word, ':')) {
            const Path entry(part.begin(), part.end());
            if (entry.filename() == "*")
                append(entries, jarsInFolder(absolutePath(entry).parent_path()));
            else if (!entry.empty())
                entries.push_back(absolutePath(entry));
        }
    }
    return entries;
}

bool holdsJavaName(const Path& entry, const std::string& name)
{
    std::error_code ignored;
    const bool isFolder = fs::is_directory(entry, ignored);
    // A jar's index has its names in plain text, so nothing needs to be unpacked.
    const std::string index = isFolder ? "" : readBytes(entry, 1024 * mebibyte);
    const auto holds = [&](const std::string& file) {
        return isFolder ? isThere(entry / file) : contains(index, file);
    };
    std::string path = name;
    std::ranges::replace(path, '.', '/');
    if (holds(path + "/"))
        return true;
    // Any number of the last dots may be nestings.
    while (!holds(path + ".class")) {
        const std::size_t last = path.rfind('/');
        if (last == std::string::npos)
            return false;
        path[last] = '$';
    }
    return true;
}

std::vector<Path> filesOfJavaTree(const Path& folder, std::string_view extension)
{
    std::vector<Path> files;
    std::size_t seen = 0;
    std::error_code problem;
    for (fs::recursive_directory_iterator
             each(folder, fs::directory_options::skip_permission_denied, problem),
         end;
         !problem && each != end; each.increment(problem)) {
        if (++seen > mostFilesInJavaTree)
            throw Error(ErrorKind::BadInput, text::folderTooLarge(folder, mostFilesInJavaTree));
        std::error_code ignored;
        if (each->is_directory(ignored) && isOutsideJavaLibrary(each->path()))
            each.disable_recursion_pending();
        else if (each->path().extension() == extension && each->is_regular_file(ignored))
            files.push_back(each->path());
    }
    std::ranges::sort(files);
    return files;
}

JavaSourceFile readJavaSourceFile(const Path& file)
{
    const SourceTokens tokens = tokensOfSource(readText(file));
    std::vector<std::string> package;
    auto token = std::ranges::find_if(tokens, [](const SourceToken& each) {
        return each.kind == SourceToken::Kind::Word && each.text == "package";
    });
    while (token != tokens.end() && ++token != tokens.end() && !token->is(";")) {
        if (token->kind == SourceToken::Kind::Word)
            package.push_back(token->text);
    }
    JavaSourceFile source{file.parent_path(), file.stem()};
    bool followsPackage = true;
    for (const std::string& name : std::views::reverse(package)) {
        followsPackage = followsPackage && source.root.filename() == name;
        source.root = followsPackage ? source.root.parent_path() : file.parent_path();
        source.className.insert(0, name + ".");
    }
    return source;
}

} // namespace assay
