// Compiles a harness, once for each content, and writes its launcher.
#include "backends/jvm/java_cache.h"
#include "backends/jvm/toolchain/class_path_entry.h"
#include "backends/jvm/toolchain/javac.h"
#include "backends/jvm/toolchain/jvm_toolchain.h"
#include "backends/jvm/toolchain/launcher.h"
#include "engine/run/lines.h"
#include "model/append.h"
#include "model/file/digest.h"
#include "model/message/texts/build.def"
#include "model/message/texts/java_tools.def"

#include <cctype>
#include <set>

namespace assay {
namespace {

constexpr std::size_t largestClassBytes = 64 * mebibyte;

std::vector<std::string> classFilesOn(const std::vector<Path>& classPath)
{
    std::vector<std::string> files;
    for (const Path& entry : classPath)
        append(files, filesInEntry(entry, ".class"));
    return files;
}

bool namesJavaClass(std::string_view code, const std::string& name)
{
    const auto isPartOfName = [&](std::size_t at) {
        return at < code.size() && std::isalnum(static_cast<unsigned char>(code[at])) != 0;
    };
    for (auto at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
        if (!isPartOfName(at - 1) && !isPartOfName(at + name.size()))
            return true;
    }
    return false;
}

// The sources in the harness's own folder that it names, or that those name. A class that is
// already on the class path is the library's, and is not compiled again.
std::vector<Path> sourcesBeside(const SourceFile& harness, const BuiltLibrary& library)
{
    const std::vector<std::string>& flags = library.target.cflags;
    const auto flag = std::ranges::find(flags, "-sourcepath");
    if (flags.end() - flag < 2)
        return {};
    std::set<Path> taken{Path(harness.name).stem()};
    for (const Path file : classFilesOn(classPathOf(library).whole()))
        taken.insert(file.stem());

    std::error_code missing;
    const std::set<Path> files(std::filesystem::directory_iterator(flag[1], missing), {});
    std::vector<Path> named;
    for (std::vector<std::string> texts{harness.text}; !texts.empty(); texts.erase(texts.begin())) {
        for (const Path& file : files) {
            if (file.extension() == ".java" && namesJavaClass(texts.front(), file.stem()) &&
                taken.insert(file.stem()).second) {
                named.push_back(file);
                texts.push_back(readText(file));
            }
        }
    }
    return named;
}

void compileInto(const Path& classes, const std::vector<SourceFile>& sources,
                 const BuiltLibrary& library, const std::stop_token& stop)
{
    std::vector<Path> files;
    std::vector<std::string> content;
    for (const SourceFile& source : sources) {
        files.push_back(classes.parent_path() / Path(source.name).filename());
        writeFile(files.back(), decodeText(source.text));
        append(content, {files.back().filename(), source.text});
    }
    const Path cached = cacheOf(library) / "harnesses" / sha256OfParts(content).substr(0, 24);
    const auto compile = [&](const Path& draft) {
        std::vector<Path> classPath = classPathOf(library).whole();
        classPath.push_back(requireJars({Jar::JazzerApi}, stop).front().file);
        compileJava(files, classPath, draft, text::harnessDoesNotCompile(), stop);
    };
    makeOnce(cached, compile, stop);
    readFilesInEntry(cached, ".class", largestClassBytes, [&](const std::string& name, auto bytes) {
        writeFile(classes / name, bytes);
    });
}

// The class with its file's name, in whatever package, or else one that has the method.
std::string classOfSource(const SourceFile& source, std::string_view method, const Path& classes)
{
    std::string found;
    readFilesInEntry(classes, ".class", largestClassBytes, [&](const Path& file, auto bytes) {
        if (file.stem() == Path(source.name).stem() || (found.empty() && contains(bytes, method)))
            found = classNameOfFile(file);
    });
    if (found.empty())
        throw Error(ErrorKind::BadInput, text::javaHarnessLacksEntry(source.name));
    return found;
}

void requireClassOn(const LibraryClassPath& classPath, const std::string& name)
{
    if (std::ranges::count(classFilesOn(classPath.whole()), name, classNameOfFile) == 0)
        throw Error(ErrorKind::BadInput, text::javaHarnessClassMissing(name));
}

} // namespace

Program JvmToolchain::buildProgram(const BuiltLibrary& library, const SourceFile& harness,
                                   const Driver& driver, const Path& folder,
                                   const std::stop_token& stop) const
{
    const Path place = absolutePath(folder);
    JvmProgram built{harness.name, place / "classes", classPathOf(library), cacheOf(library)};
    Program program{place / "harness", place / Path(harness.name).filename(), built.classes};
    std::filesystem::remove_all(built.classes);
    makeFolder(built.classes);

    const bool isSource = harness.name.ends_with(".java");
    std::vector<SourceFile> sources = driver.sources;
    if (isSource) {
        sources.push_back(harness);
        for (const Path& file : sourcesBeside(harness, library)) {
            sources.push_back({file.filename(), readBytes(file)});
            program.inputs.push_back({file, sha256(sources.back().text)});
        }
    }
    if (!sources.empty())
        compileInto(built.classes, sources, library, stop);
    if (isSource)
        built.harnessClass = classOfSource(harness, "fuzzerTestOneInput", built.classes);
    else
        requireClassOn(built.library, harness.name);

    writeJvmProgram(built, program.file);
    writeFile(program.file,
              driver.sources.empty()
                  ? jazzerLauncher(built, stop)
                  : plainLauncher(built, classOfSource(sources[0], "main", built.classes), stop));
    std::filesystem::permissions(program.file, std::filesystem::perms::owner_exec,
                                 std::filesystem::perm_options::add);
    return program;
}

} // namespace assay
