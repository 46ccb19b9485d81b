#include "backends/coverage/llvm_coverage.h"

#include "backends/coverage/llvm_export.h"
#include "backends/toolchain/flags.h"
#include "backends/toolchain/llvm_tools.h"
#include "engine/run/lines.h"
#include "model/message/texts/coverage.def"
#include "resources/embedded.h"

namespace assay {
namespace {

constexpr std::size_t inputsInOneRun = 256;
constexpr std::size_t memoryLimit = 2048 * mebibyte;
constexpr std::size_t largestExport = 1024 * mebibyte;
constexpr std::string_view runningMark = "Running: inputs/"; // the replay driver prints it

// With %c the counters are kept in the file as they change, and with %m each run adds to it.
Command replayCommand(const Program& program, const Path& folder, Seconds time)
{
    return {.arguments = {program.file},
            .environment = {{"LLVM_PROFILE_FILE", "counts-%m%c.profraw"}},
            .workFolder = folder,
            .limits = {time, memoryLimit, 4 * mebibyte}};
}

std::optional<std::size_t> lastInputStarted(std::string_view errors)
{
    const std::size_t mark = errors.rfind(runningMark);
    return mark == std::string_view::npos ? std::nullopt
                                          : numberAfter(errors.substr(mark), runningMark);
}

Words filesIn(const Path& folder, std::string_view extension)
{
    Words files;
    std::error_code missing;
    for (const Path& file : std::filesystem::directory_iterator(folder, missing)) {
        if (file.extension() == extension)
            files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

std::string outputOf(const Tool& tool, const Words& arguments, const std::stop_token& stop)
{
    Command command{.arguments = {tool.require()}, .limits = {.outputBytes = largestExport}};
    append(command.arguments, arguments);
    return runTool(command, ErrorKind::CannotRun, text::coverageUnreadable(tool.package), stop)
        .output;
}

} // namespace

Driver LlvmCoverage::driver(const BuiltLibrary& library) const
{
    const LlvmTools tools = LlvmTools::matching(library.compiler);
    tools.profileMerger.require();
    tools.coverageReader.require();
    return {{{"driver.c", std::string(embeddedFile("runtime/driver.c"))}},
            {"-fprofile-instr-generate"}};
}

Replay LlvmCoverage::replay(const Device& device, const Program& program,
                            std::span<const Path> inputs, const Path& folder, Seconds timeEach,
                            const std::stop_token& stop) const
{
    Replay replay{program, folder};
    std::size_t written = 0;
    for (std::size_t next = 0; next < inputs.size();) {
        Command command = replayCommand(program, folder, timeEach);
        const std::size_t end = std::min(inputs.size(), next + inputsInOneRun);
        for (std::size_t index = next; index < end; ++index) {
            const Path file =
                folder / command.arguments.emplace_back("inputs/" + std::to_string(index));
            if (index >= written)
                writeFile(file, readBytes(inputs[index]));
        }
        written = end;
        const RunResult result = device.run(command, stop);
        const auto started = lastInputStarted(result.errors);
        if (filesIn(folder, ".profraw").empty())
            throw Error(ErrorKind::CannotRun, text::coverageNotWritten(),
                        {command.arguments, result.errors});

        // An input that the time ran out on is to blame only if it had all of that time.
        const std::size_t last = std::clamp(started.value_or(next), next, end - 1);
        if (result.ending == Ending::TimedOut && last > next) {
            next = last;
        } else if (result.succeeded() && (!started || last + 1 == end)) {
            next = end;
        } else {
            replay.cutShort.push_back(last);
            next = last + 1;
        }
    }
    return replay;
}

Counts LlvmCoverage::read(const BuiltLibrary& library, std::span<const Replay> replays,
                          const std::stop_token& stop) const
{
    const LlvmTools tools = LlvmTools::matching(library.compiler);
    const ScratchFolder folder(library.cacheFolder);
    const std::string profile = folder / "merged.profdata";
    Words merging{"merge", "-o", profile};
    Words exporting{"export", "-instr-profile=" + profile, "-skip-expansions"};
    if (library.archive) {
        // llvm-cov misreads a member of an archive that does not start at a multiple of 8.
        const Command unpack{.arguments = {tools.archiver.require(), "x", *library.archive},
                             .workFolder = folder.path()};
        runTool(unpack, ErrorKind::CannotRun, text::coverageUnreadable(tools.archiver.package),
                stop);
        for (const std::string& object : filesIn(folder.path(), ".o"))
            exporting.push_back("-object=" + object);
    }
    for (const Replay& replay : replays) {
        append(merging, filesIn(replay.folder, ".profraw"));
        exporting.push_back("-object=" + replay.program.harnessObject.string());
    }
    outputOf(tools.profileMerger, merging, stop);

    auto functions = readExportedFunctions(outputOf(tools.coverageReader, exporting, stop));
    if (!functions)
        throw Error(ErrorKind::CannotRun, text::coverageUnreadable(tools.coverageReader.package));
    append(exporting, {"-format=lcov", "-skip-functions", "-skip-branches"});
    return {std::move(*functions), readLcovLines(outputOf(tools.coverageReader, exporting, stop))};
}

} // namespace assay
