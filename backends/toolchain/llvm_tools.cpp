#include "backends/toolchain/llvm_tools.h"

#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/build.def"

namespace assay {
namespace {

constexpr std::uint64_t preferredRelease = 19;
constexpr std::size_t maxDiagnosticBytes = 32768;

} // namespace

Tool clangTool()
{
    const std::string preferred = "clang-" + std::to_string(preferredRelease);
    return {{preferred, "clang", "clang-21", "clang-20", "clang-18", "clang-17", "clang-16"},
            preferred};
}

LlvmTools LlvmTools::find(const std::stop_token& stop)
{
    const Tool clang = clangTool();
    const Path compiler = clang.require();
    const std::string version = clang.version(stop);
    if (version.empty())
        throw Error(ErrorKind::CannotRun, text::compilerBroken(compiler, clang.package));
    return matching(version);
}

LlvmTools LlvmTools::matching(const std::string& version)
{
    const std::string release =
        "-" + std::to_string(numberAfter(version, "version").value_or(preferredRelease));
    const std::string llvm = "llvm" + release;
    return {.compiler = clangTool(),
            .compilerVersion = version,
            .archiver = {{"llvm-ar" + release, "llvm-ar", "ar"}, llvm},
            .symbolLister = {{"llvm-nm" + release, "llvm-nm", "nm"}, llvm},
            .symbolizer = {{"llvm-symbolizer" + release, "llvm-symbolizer"}, llvm},
            .fastLinker = {{"ld.mold", "ld.lld" + release, "ld.lld"}, "mold"},
            .profileMerger = {{"llvm-profdata" + release, "llvm-profdata"}, llvm},
            .coverageReader = {{"llvm-cov" + release, "llvm-cov"}, llvm}};
}

RunResult runTool(const Command& command, ErrorKind kind, const Message& failure,
                  const std::stop_token& stop)
{
    RunResult result = runProcess(command, stop);
    if (result.succeeded())
        return result;
    Transcript transcript{command.arguments, result.errors.substr(0, maxDiagnosticBytes)};
    if (result.ending != Ending::Exited || contains(result.errors, "No space left on device"))
        throw Error(ErrorKind::CannotRun, text::toolCutShort(command.arguments.front()),
                    std::move(transcript));
    throw Error(kind, failure, std::move(transcript));
}

} // namespace assay
