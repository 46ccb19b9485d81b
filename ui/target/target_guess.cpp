#include "ui/target/target_guess.h"

#include "engine/jvm/jvm_target.h"
#include "ui/theme/wording.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>

#include <algorithm>

namespace assay::ui {
namespace {

constexpr auto databaseName = "compile_commands.json";

QStringList headerPatterns()
{
    return {"*.h", "*.hh", "*.hpp", "*.hxx"};
}

QStringList sourcePatterns()
{
    return {"*.c", "*.cc", "*.cpp", "*.cxx"};
}

bool matches(const QStringList& patterns, const Path& path)
{
    return QDir::match(patterns, pathText(path.filename()));
}

bool isFolder(const Path& path)
{
    return QFileInfo(pathText(path)).isDir();
}

std::vector<std::string> filesIn(const Path& folder, const QStringList& patterns)
{
    std::vector<std::string> files;
    for (const QString& name : QDir(pathText(folder)).entryList(patterns, QDir::Files, QDir::Name))
        files.push_back(folder / toPath(name));
    return files;
}

// Of many headers, the one that the folder is named after: `zlib.h` in `zlib-1.3`.
std::vector<std::string> likelyPublic(const std::vector<std::string>& headers, const Path& library)
{
    const QString libraryName = pathText(library.filename());
    std::string best;
    for (const std::string& header : headers) {
        if (libraryName.contains(pathText(Path(header).stem()), Qt::CaseInsensitive) &&
            header.size() > best.size())
            best = header;
    }
    return best.empty() ? headers : std::vector{best};
}

std::vector<std::string> headersUnder(const Path& library)
{
    for (const Path& folder : {library / "include", library / "include" / library.filename(),
                               library, library / "src", library / "lib"}) {
        if (const auto headers = filesIn(folder, headerPatterns()); !headers.empty())
            return likelyPublic(headers, library);
    }
    return {};
}

std::vector<std::string> sourcesNear(const Path& header)
{
    const Path folder = header.parent_path();
    const auto beside = filesIn(folder, sourcePatterns());
    if (beside.size() == 1)
        return beside;
    if (!beside.empty())
        return {folder};
    if (const Path sibling = folder.parent_path() / "src"; isFolder(sibling))
        return {sibling};
    return {};
}

std::string databaseIn(const Path& folder)
{
    for (const Path& file : {folder / databaseName, folder / "build" / databaseName}) {
        if (QFileInfo::exists(pathText(file)))
            return file;
    }
    return {};
}

bool isElfFile(const Path& path)
{
    const QByteArray magic = "\177ELF";
    QFile file(pathText(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) &&
           file.read(magic.size()) == magic;
}

bool isProgramFile(const Path& path)
{
    return !isSharedLibraryPath(path) && isElfFile(path);
}

// Whatever comes with a program is a module of it, or seeds.
TargetRequest guessProgram(const std::vector<Path>& paths)
{
    TargetRequest request{.program = ProgramTarget()};
    for (const Path& path : paths) {
        if (isSharedLibraryPath(path))
            request.program->modules.push_back(path);
        else if (isElfFile(path))
            request.program->path = path;
        else
            request.seedDirs.push_back(path);
    }
    return request;
}

// A tree can be huge, so the search gives up after a while.
bool holdsFiles(const Path& folder, const QStringList& patterns)
{
    constexpr int mostLookedAt = 2000;
    QDirIterator files(pathText(folder), QDir::Files, QDirIterator::Subdirectories);
    for (int seen = 0; seen < mostLookedAt && files.hasNext(); ++seen) {
        if (matches(patterns, toPath(files.next())))
            return true;
    }
    return false;
}

// A C library may come with Java bindings.
bool isOfJava(const Path& path)
{
    return isFolder(path)
               ? holdsFiles(path, {"*.class", "*.java"}) && !holdsFiles(path, headerPatterns())
               : isJavaFile(path);
}

// The first that has code is the library, and the rest are what it needs.
TargetRequest guessJava(const std::vector<Path>& paths)
{
    constexpr std::string_view ofSources = "-sources.jar";
    TargetRequest request{.language = Language::Jvm};
    for (const Path& path : paths) {
        if (path.string().ends_with(ofSources))
            request.includeDirs.push_back(path);
        else if (request.sources.empty() || path.extension() == ".java")
            request.sources.push_back(path);
        else
            request.classPath.push_back(path);
    }
    return request;
}

} // namespace

bool isProgram(TargetKind kind)
{
    return kind == TargetKind::Closed || kind == TargetKind::Desktop;
}

TargetKind kindOf(const TargetRequest& request)
{
    if (request.program)
        return request.program->kind == ProgramKind::Desktop ? TargetKind::Desktop
                                                             : TargetKind::Closed;
    if (isJvm(request))
        return TargetKind::Java;
    const bool hasSources = !request.sources.empty() || !request.compileCommands.empty() ||
                            !request.projectFolder.empty();
    return !hasSources && !request.linkLibs.empty() && isSharedLibraryPath(request.linkLibs.front())
               ? TargetKind::BinaryLibrary
               : TargetKind::Library;
}

bool isSharedLibraryPath(const std::string& word)
{
    return Path(word).is_absolute() && matches({"*.so", "*.so.*"}, word);
}

bool isPartOfTarget(const Path& path)
{
    return isFolder(path) || path.filename() == databaseName ||
           matches(headerPatterns() + sourcePatterns(), path) || isJavaFile(path) ||
           isElfFile(path);
}

TargetRequest guessTarget(const std::vector<Path>& paths, TargetKind kind)
{
    if (isProgram(kind) || std::ranges::any_of(paths, isProgramFile))
        return guessProgram(paths);
    const auto isHeader = [](const Path& path) { return matches(headerPatterns(), path); };
    if (std::ranges::none_of(paths, isHeader) &&
        (kind == TargetKind::Java || std::ranges::any_of(paths, isOfJava)))
        return guessJava(paths);
    TargetRequest request;
    for (const Path& path : paths) {
        if (path.filename() == databaseName)
            request.compileCommands = path;
        else if (matches(headerPatterns(), path))
            request.headers.push_back(path);
        else if (isSharedLibraryPath(path))
            request.linkLibs.push_back(path);
        else
            request.sources.push_back(path);
    }
    if (!request.sources.empty()) {
        const Path first = request.sources.front();
        const Path library = isFolder(first) ? first : first.parent_path();
        if (request.headers.empty())
            request.headers = headersUnder(library);
        if (request.compileCommands.empty())
            request.compileCommands = databaseIn(library);
    } else if (!request.headers.empty() && request.linkLibs.empty()) {
        request.sources = sourcesNear(request.headers.front());
    }
    return request;
}

} // namespace assay::ui
