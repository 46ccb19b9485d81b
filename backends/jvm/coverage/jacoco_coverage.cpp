#include "backends/jvm/coverage/jacoco_coverage.h"

#include "backends/fuzzers/libfuzzer_output.h"
#include "backends/jvm/classes/bytecode_part.h"
#include "backends/jvm/coverage/jacoco_figures.h"
#include "backends/jvm/coverage/source_finder.h"
#include "backends/jvm/java_cache.h"
#include "backends/jvm/replay/jvm_session.h"
#include "backends/jvm/toolchain/launcher.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/java_tools.def"

namespace assay {
namespace {

JavaPart coveragePart()
{
    return {"coverage", {Jar::Jacoco, Jar::AsmCommons}, {bytecodePart(), runnerPart()}};
}

std::string runJacoco(const std::string& tool, const Path& folder, const std::vector<Path>& library,
                      std::string input, const std::stop_token& stop)
{
    std::vector<std::string> arguments{folder};
    arguments.insert(arguments.end(), library.begin(), library.end());
    Command command =
        javaCommand(classPathOf(coveragePart(), stop), "assay.coverage." + tool, arguments);
    command.standardInput = std::move(input);
    command.limits.outputBytes = 1024 * mebibyte;
    RunResult result = runProcess(command, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::CannotRun, text::jacocoFailed(), {command.arguments, result.errors});
    return std::move(result.output);
}

Path classesWithProbes(const std::vector<Path>& library, const Path& libraryCache,
                       const std::stop_token& stop)
{
    const Path folder = libraryCache / classPathOf(coveragePart(), stop).front().filename();
    const auto write = [&](const Path& draft) {
        runJacoco("Instrument", draft, library, {}, stop);
    };
    makeOnce(folder, write, stop);
    return folder;
}

} // namespace

Driver JacocoCoverage::driver(const BuiltLibrary& /*library*/) const
{
    return {};
}

Replay JacocoCoverage::replay(const Device& device, const Program& program,
                              std::span<const Path> inputs, const Path& folder, Seconds timeEach,
                              const std::stop_token& stop) const
{
    const JvmProgram built = readJvmProgram(program.file);
    makeFolder(folder);
    JvmSession session(
        {.runnable = {device, program.file}, .isBare = true},
        {.workFolder = folder,
         .firstClasses = {classesWithProbes(built.library.underTest, built.libraryCache, stop)}});
    Replay replay{program, folder};
    std::string missingClass;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Replayed run = session.run(readBytes(inputs[index]), {timeEach}, stop);
        if (!run.allocatedBytes) // only a JVM that is still there tells
            replay.cutShort.push_back(index);
        if (contains(run.errors, "java.lang.ClassNotFoundException"))
            missingClass = run.errors;
    }
    // Some inputs may want an optional dependency. If nothing at all ran, it was not optional.
    if (!missingClass.empty() && readArtifact(folder / "jacoco.probes").value_or("").empty())
        throw whyHarnessDidNotStart(built, {{program.file}, missingClass});
    return replay;
}

Counts JacocoCoverage::read(const BuiltLibrary& library, std::span<const Replay> replays,
                            const std::stop_token& stop) const
{
    const std::vector<Path> classes = classPathOf(library).underTest;
    std::string folders;
    for (const Replay& replay : replays)
        folders += absolutePath(replay.folder).string() + "\n";
    const std::string figures = runJacoco(
        "Analyse", classesWithProbes(classes, cacheOf(library), stop), classes, folders, stop);
    const SourceFinder sources(library, stop);
    return countsInFigures(figures, [&](const Path& file) { return sources.find(file); });
}

} // namespace assay
