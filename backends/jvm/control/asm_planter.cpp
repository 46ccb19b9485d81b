#include "backends/jvm/control/asm_planter.h"

#include "backends/jvm/classes/bytecode_part.h"
#include "backends/jvm/control/site_table.h"
#include "backends/jvm/java_cache.h"
#include "backends/jvm/java_tools.h"
#include "backends/jvm/toolchain/jazzer_agent.h"
#include "backends/jvm/toolchain/jvm_program.h"
#include "backends/jvm/toolchain/launcher.h"
#include "engine/build/evidence.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/lines.h"
#include "model/append.h"
#include "model/file/shell_words.h"
#include "model/message/texts/jvm_gates.def"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay {
namespace {

const JavaPart plantingPart{"plant", {}, {bytecodePart()}};

// resources/jvm/trial/Control.java says why one JVM may not be enough.
constexpr std::string_view controlLauncher = R"sh(#!/bin/sh
{settings}
if [ "$1" = track ]; then
    shift
    exec {track} "$@"
fi
rm -f started finished
for _ in $(seq 32); do
    {control} "$@"
    [ -e finished ] && break
    rm started || exit 1
done
exit 0
)sh";

std::string runPlanting(const std::string& mainClass, const std::string& subject,
                        const std::vector<Path>& classPath, const std::stop_token& stop)
{
    std::vector<std::string> arguments{subject};
    append(arguments, {classPath.begin(), classPath.end()});
    const RunResult result = runJavaPart(plantingPart, mainClass, arguments, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::CannotRun, text::bytecodeNotRead(classPath.front()),
                    {arguments, result.errors});
    return result.output;
}

class AsmPlanter : public Planter {
public:
    std::vector<std::string> callsOf(const Program& harness,
                                     const std::stop_token& stop) const override
    {
        const JvmProgram program = readJvmProgram(harness.file);
        const bool cameCompiled = std::filesystem::is_empty(program.classes);
        const std::string listing =
            cameCompiled ? runPlanting("ListCalls", program.harnessClass, program.classPath(), stop)
                         : runPlanting("ListCalls", "", {program.classes}, stop);
        const auto lines = linesOf(listing);
        return {lines.begin(), lines.end()};
    }

    ControlCopy plant(const BuiltLibrary& library, const std::stop_token& stop) const override
    {
        const std::vector<Path> classes = classPathOf(library).underTest;
        std::vector<std::string> settings{library.compiler,
                                          classPathOf(plantingPart, stop).front().filename()};
        append(settings, {classes.begin(), classes.end()});
        const Path folder = absolutePath(library.cacheFolder) / "planted-jvm-1" /
                            keyOf(std::move(settings), library.inputs);
        makeOnce(
            folder, [&](const Path& draft) { runPlanting("Plant", draft, classes, stop); }, stop);

        ControlCopy copy{library};
        copy.built.archive = folder / "planted.jar";
        readSiteTable(readBytes(folder / "sites.tsv"), copy);
        return copy;
    }

    Program link(const ControlCopy& copy, const Program& harness, const Knobs& knobs,
                 const Path& folder, const std::stop_token& stop) const override
    {
        // The library itself comes after its copy, for the files in it that are not classes.
        const JvmProgram program = readJvmProgram(harness.file);
        std::vector<Path> classPath{copy.built.archive.value()};
        append(classPath, program.classPath());
        append(classPath, classPathOf({"trial", {}, {runnerPart()}}, stop));
        classPath.push_back(jazzerAgentJar(stop)); // for a FuzzedDataProvider
        std::vector<std::string> options = harnessJvmOptions();
        append(options,
               {fmt::format("-Xmx{}m", jvmHeapMb(knobs)), fmt::format("-Xss{}k", jvmStackKb),
                "-XX:MarkSweepAlwaysCompactCount=1", // or dead objects are weighed too
                "-Djava.io.tmpdir=."});
        const auto lineFor = [&](const std::string& mainClass) {
            return shellLine(
                javaCommand(classPath, mainClass, {program.harnessClass}, options).arguments);
        };
        std::string settings;
        for (const auto& [name, value] : javaEnvironment())
            settings += fmt::format("export {}={}\n", name, shellQuoted(value));

        Program linked = harness;
        linked.file = absolutePath(folder) / "planted";
        writeFile(linked.file, fmt::format(controlLauncher, fmt::arg("settings", settings),
                                           fmt::arg("track", lineFor("assay.trial.Track")),
                                           fmt::arg("control", lineFor("assay.trial.Control"))));
        std::filesystem::permissions(linked.file, std::filesystem::perms::owner_all);
        return linked;
    }

    SourceFile canaries() const override
    {
        return {"Canary.java", std::string(embeddedFile("jvm/canary/Canary.java"))};
    }
};

} // namespace

std::shared_ptr<Planter> makeAsmPlanter()
{
    return std::make_shared<AsmPlanter>();
}

} // namespace assay
