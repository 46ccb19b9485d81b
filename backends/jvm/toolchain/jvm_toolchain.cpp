#include "backends/jvm/toolchain/jvm_toolchain.h"

#include "backends/jvm/java_cache.h"
#include "backends/jvm/toolchain/class_path_entry.h"
#include "backends/jvm/toolchain/javac.h"
#include "backends/jvm/toolchain/launcher.h"
#include "engine/build/evidence.h"
#include "model/file/digest.h"
#include "model/message/texts/java_tools.def"

#include <fmt/format.h>

namespace assay {
namespace {

// None unless the bytes start a class file.
std::optional<int> releaseOfClassFile(std::string_view bytes)
{
    constexpr std::size_t majorAt = 6;
    constexpr int majorOfReleaseZero = 44;
    if (!bytes.starts_with("\xCA\xFE\xBA\xBE") || bytes.size() < majorAt + 2)
        return std::nullopt;
    const auto byteAt = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    return (byteAt(majorAt) * 256) + byteAt(majorAt + 1) - majorOfReleaseZero;
}

// A jar may hold newer classes for newer JVMs beside those for this one.
void requireLoadable(const Path& entry, const Jdk& jdk)
{
    constexpr std::size_t headerBytes = 8;
    readFilesInEntry(entry, ".class", headerBytes, [&](const std::string& file, auto header) {
        const int release = releaseOfClassFile(header).value_or(0);
        if (release > jdk.release && !file.starts_with("META-INF/") && file != "module-info.class")
            throw Error(ErrorKind::BadInput,
                        text::javaLibraryNeedsNewerJdk(entry, release, jdk.version));
    });
}

std::vector<FileDigest> digestsOfClassPath(const Target& target)
{
    std::vector<FileDigest> digests;
    for (const auto* list : {&target.sources, &target.linkLibs}) {
        for (const std::string& named : *list) {
            const Path entry = absolutePath(named);
            std::vector<Path> files;
            if (std::error_code unknown; !is_directory(entry, unknown))
                files.push_back(entry);
            else
                std::ranges::transform(filesInEntry(entry, ".class"), std::back_inserter(files),
                                       [&](const std::string& name) { return entry / name; });
            for (const Path& file : files)
                digests.push_back({file, sha256(readBytes(file, 2048 * mebibyte))});
        }
    }
    return sortedByPath(std::move(digests));
}

} // namespace

BuiltLibrary JvmToolchain::buildLibrary(const Target& target, const Flavour& flavour,
                                        const Path& cacheFolder, int /*workers*/,
                                        const Job& job) const
{
    const Jdk jdk = findJdk();
    BuiltLibrary library{.target = target,
                         .flavour = flavour,
                         .cacheFolder = absolutePath(cacheFolder),
                         .flags = {"--release", std::to_string(oldestJavaRelease)},
                         .inputs = digestsOfClassPath(target)};
    const LibraryClassPath classPath = classPathOf(library);
    for (const Path& entry : classPath.underTest)
        requireLoadable(entry, jdk);
    for (const Path& entry : classPath.dependencies)
        filesInEntry(entry, ".class"); // the JVM would pass over a damaged jar in silence
    library.compiler = fmt::format("javac {}, Jazzer {}", jdk.version,
                                   requireJars(runnerPart().jars, job.stop).front().version);

    std::vector<Path> sources;
    for (const std::string& source : target.sources) {
        if (source.ends_with(".java"))
            sources.push_back(absolutePath(source));
    }
    if (!sources.empty()) {
        library.archive = cacheOf(library) / "classes";
        const auto compile = [&](const Path& draft) {
            compileJava(sources, classPath.whole(), draft,
                        text::javaLibraryDoesNotCompile(target.name), job.stop);
        };
        makeOnce(*library.archive, compile, job.stop);
    }
    return library;
}

std::vector<Symbol> JvmToolchain::symbols(const Path& /*file*/,
                                          const std::stop_token& /*stop*/) const
{
    return {};
}

std::vector<std::vector<Symbol>>
JvmToolchain::symbolsBySource(const BuiltLibrary& library, const std::stop_token& /*stop*/) const
{
    return std::vector<std::vector<Symbol>>(library.target.sources.size());
}

std::vector<std::vector<Frame>> JvmToolchain::symbolise(const std::vector<CodeAddress>& addresses,
                                                        const std::stop_token& stop) const
{
    if (addresses.empty())
        return {};
    return m_native->symbolise(addresses, stop);
}

} // namespace assay
