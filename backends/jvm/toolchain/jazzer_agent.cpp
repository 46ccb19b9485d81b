#include "backends/jvm/toolchain/jazzer_agent.h"

#include "backends/archives/zip.h"
#include "backends/jvm/java_cache.h"
#include "backends/jvm/pinned_jars.h"
#include "backends/jvm/toolchain/class_path_entry.h"
#include "model/message/error.h"
#include "model/message/texts/java_tools.def"

namespace assay {
namespace {

// A manifest's lines have at most 72 bytes.
std::string manifestLine(std::string_view line)
{
    constexpr std::size_t width = 70;
    std::string folded;
    for (std::size_t at = 0; at < line.size(); at += width)
        folded.append(at == 0 ? "" : " ").append(line.substr(at, width)).append("\r\n");
    return folded;
}

// It names the class in Jazzer that waits for an agent.
ExportedFile agentManifestFor(const Path& jazzer)
{
    const auto installers = filesInEntry(jazzer, "bytebuddy/agent/Installer.class");
    if (installers.empty())
        throw Error(ErrorKind::CannotRun, text::jarIsNotJazzer(jazzer, pinOf(Jar::Jazzer).version));
    return {"META-INF/MANIFEST.MF",
            manifestLine("Premain-Class: " + classNameOfFile(installers.front())) +
                manifestLine("Can-Redefine-Classes: true") +
                manifestLine("Can-Retransform-Classes: true")};
}

// The provider needs one class from a jar inside Jazzer's, which only the agent would unpack.
void addProviderSupport(const Path& jazzer, std::vector<ExportedFile>& files)
{
    constexpr std::size_t mostBytes = 64 * mebibyte;
    const ScratchFolder scratch;
    const auto add = [&](const Path& name, std::string_view bytes) {
        files.push_back({name, std::string(bytes)});
    };
    readFilesInEntry(jazzer, "/jazzer_bootstrap.jar", mostBytes, [&](const auto&, auto inner) {
        writeFile(scratch / "inner.jar", inner);
        readFilesInEntry(scratch / "inner.jar", "/utils/UnsafeProvider.class", mostBytes, add);
    });
}

} // namespace

Path jazzerAgentJar(const std::stop_token& stop)
{
    const FoundJar jazzer = requireJars({Jar::Jazzer}, stop).front();
    const Path folder = javaCacheFolder() / "jazzer" / jazzer.sha256.substr(0, 16);
    const auto write = [&](const Path& draft) {
        std::vector<ExportedFile> files{agentManifestFor(jazzer.file)};
        addProviderSupport(jazzer.file, files);
        writeFile(draft / "agent.jar", zipOf(files));
    };
    makeOnce(folder, write, stop);
    return folder / "agent.jar";
}

} // namespace assay
