#include "engine/target/resolve.h"

#include "engine/jvm/class_path.h"
#include "engine/jvm/jvm_target.h"
#include "engine/target/compile_commands.h"
#include "engine/target/source_folder.h"
#include "model/message/error.h"
#include "model/message/texts/target.def"

namespace assay {
namespace {

namespace fs = std::filesystem;

void addOnce(std::vector<std::string>& list, const std::string& item)
{
    if (std::ranges::find(list, item) == list.end())
        list.push_back(item);
}

void requireFolders(const std::vector<std::string>& folders)
{
    for (const std::string& folder : folders) {
        if (std::error_code ignored; !fs::exists(folder, ignored))
            throw Error(ErrorKind::BadInput, text::folderMissing(folder));
    }
}

Language languageOf(const Path& header, std::optional<Language> language)
{
    std::error_code ignored;
    if (!fs::exists(header, ignored))
        throw Error(ErrorKind::BadInput, text::headerMissing(header));
    if (fs::is_directory(header, ignored))
        throw Error(ErrorKind::BadInput, text::headerIsFolder(header));
    readBytes(header); // fails at once, and clearly, on a pipe or an unreadable file

    constexpr auto cxxEndings = words(".hpp", ".hh", ".hxx", ".h++", ".hp");
    if (!language && std::ranges::count(cxxEndings, header.extension().string()) > 0)
        language = Language::Cxx;
    return language.value_or(Language::C);
}

// As an #include would spell it. Adds an include folder if none holds the header.
std::string spell(const Path& header, Target& target)
{
    std::vector<std::string> folders = target.includeDirs;
    folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
    std::optional<Path> shortest;
    for (const std::string& folder : folders) {
        const Path relative = header.lexically_relative(folder);
        if (*relative.begin() != ".." &&
            (!shortest || relative.native().size() < shortest->native().size()))
            shortest = relative;
    }
    if (!shortest) {
        const Path above = header.parent_path().parent_path();
        const Path folder = above.filename() == "include" ? above : header.parent_path();
        target.includeDirs.push_back(folder);
        shortest = header.lexically_relative(folder);
    }
    if (shortest->native().find_first_of("\"<>\r\n") != std::string::npos)
        throw Error(ErrorKind::BadInput, text::headerUnspellable(header));
    return *shortest;
}

std::string linkerWord(const std::string& library)
{
    const bool isName = !library.starts_with('-') && !library.starts_with('/');
    return isName ? "-l" + library : library;
}

void addSources(const TargetRequest& request, ResolvedTarget& resolved)
{
    Target& target = resolved.target;
    for (const std::string& source : request.sources) {
        std::error_code ignored;
        if (!fs::exists(source, ignored))
            throw Error(ErrorKind::BadInput, text::sourceMissing(source));
        if (!fs::is_directory(source, ignored)) {
            readBytes(source);
            addOnce(target.sources, source);
            continue;
        }
        const SourceFolder found = readSourceFolder(source);
        for (const std::string& file : found.sources) {
            addOnce(target.sources, file);
            if (std::ranges::count(request.sources, file) == 0)
                resolved.discovered.insert(file);
        }
        for (const std::string& folder : found.includeDirs)
            addOnce(target.includeDirs, folder);
    }
}

// The database gives flags to the sources that were named, or the sources too if none were.
void applyDatabase(const Path& file, ResolvedTarget& resolved)
{
    Target& target = resolved.target;
    const CompileCommands database = readCompileCommands(file);
    if (target.sources.empty()) {
        target.sources = database.librarySources();
        resolved.discovered.insert(target.sources.begin(), target.sources.end());
    }
    std::erase_if(target.sources, [&](const std::string& source) {
        return resolved.discovered.contains(source) && !database.flags.contains(source);
    });
    if (target.sources.empty())
        throw Error(ErrorKind::BadInput, text::compileCommandsUnusable(file));

    for (const std::string& source : target.sources) {
        if (const auto flags = database.flags.find(source); flags != database.flags.end())
            target.sourceFlags[source] = flags->second;
    }
    std::vector<std::string> macros;
    for (const std::string& flag : flagsForHeaders(target.sourceFlags)) {
        if (flag.starts_with("-I"))
            addOnce(target.includeDirs, flag.substr(2));
        else
            macros.push_back(flag);
    }
    target.cflags.insert(target.cflags.begin(), macros.begin(), macros.end());
}

} // namespace

TargetRequest withAbsolutePaths(TargetRequest request)
{
    for (auto* paths :
         {&request.headers, &request.sources, &request.includeDirs, &request.seedDirs}) {
        for (std::string& path : *paths)
            path = absolutePath(path);
    }
    request.classPath = classPathEntries(request.classPath);
    for (std::string& library : request.linkLibs) {
        const bool isFile = library.find('/') != std::string::npos || library.ends_with(".a") ||
                            library.ends_with(".so") || library.ends_with(".jar");
        if (isFile && !library.starts_with('-'))
            library = absolutePath(library);
    }
    for (std::string& flag : request.cflags) {
        if (flag.starts_with("-I") && flag.size() > 2)
            flag = "-I" + absolutePath(flag.substr(2)).string();
    }
    for (std::string* path : {&request.compileCommands, &request.projectFolder}) {
        if (!path->empty())
            *path = absolutePath(*path);
    }
    return request;
}

ResolvedTarget resolveTarget(const TargetRequest& request)
{
    if (request.headers.empty() && !isJvm(request))
        throw Error(ErrorKind::BadInput, text::noHeader());
    return resolveNamedTarget(request);
}

ResolvedTarget resolveNamedTarget(const TargetRequest& typed)
{
    if (isJvm(typed))
        return {resolveJvmTarget(typed), {}};
    const TargetRequest request = withAbsolutePaths(typed);
    bool isCxx = false;
    for (const std::string& header : request.headers)
        isCxx = languageOf(header, request.language) == Language::Cxx || isCxx;
    requireFolders(request.includeDirs);
    requireFolders(request.seedDirs);

    ResolvedTarget resolved;
    Target& target = resolved.target;
    target.language = isCxx ? Language::Cxx : Language::C;
    target.name = request.name.empty() ? Path(request.headers.at(0)).stem().string() : request.name;
    target.includeDirs = request.includeDirs;
    target.seedDirs = request.seedDirs;
    for (const std::string& define : request.defines)
        target.cflags.push_back("-D" + define);
    target.cflags.insert(target.cflags.end(), request.cflags.begin(), request.cflags.end());
    for (const std::string& library : request.linkLibs)
        target.linkLibs.push_back(linkerWord(library));

    addSources(request, resolved);
    if (!request.compileCommands.empty())
        applyDatabase(request.compileCommands, resolved);
    for (const std::string& header : request.headers)
        addOnce(target.publicHeaders, spell(header, target));
    return resolved;
}

} // namespace assay
