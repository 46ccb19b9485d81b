#include "engine/explain/traced_program.h"

#include "engine/build/evidence.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "model/message/texts/files.def"

#include <map>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t programsKept = 16;

// Beside each program is a note: the path that its stack frames give the harness, and then a line
// for each header that it read, with that header's digest.
Path noteBeside(const Path& program)
{
    return Path(program).replace_extension(".inputs");
}

std::string noteOn(const Program& program)
{
    std::string note = program.harnessSource.string() + '\n';
    for (const auto& [path, digest] : program.inputs)
        note += digest + ' ' + path + '\n';
    return note;
}

std::optional<Program> keptProgram(const Path& file)
{
    if (std::error_code unknown;
        !fs::exists(file, unknown) || !fs::exists(noteBeside(file), unknown))
        return std::nullopt;
    const std::string note = readBytes(noteBeside(file));
    const std::vector<std::string_view> lines = linesOf(note);
    const auto isCurrent = [](std::string_view line) {
        const std::size_t space = line.find(' ');
        return digestOfFile(line.substr(space + 1)) == line.substr(0, space);
    };
    if (lines.empty() || !std::all_of(lines.begin() + 1, lines.end(), isCurrent))
        return std::nullopt;
    return Program{.file = file, .harnessSource = lines.front()};
}

// Each edit of a plan makes another program, of several megabytes.
void forgetOldPrograms(const Path& folder)
{
    std::error_code ignored;
    std::multimap<fs::file_time_type, Path> byAge;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.is_regular_file(ignored) && !entry.path().has_extension())
            byAge.emplace(entry.last_write_time(ignored), entry.path());
    }
    for (; byAge.size() > programsKept; byAge.erase(byAge.begin())) {
        fs::remove(byAge.begin()->second, ignored);
        fs::remove(noteBeside(byAge.begin()->second), ignored);
    }
}

std::string keyFor(const Traced& traced, const BuiltLibrary& library)
{
    std::vector<std::string> settings{traced.emitted.harness.text, traced.emitted.replayDriver.text,
                                      traced.tracer.text, library.compiler,
                                      library.archive.value_or(Path())};
    for (const auto& words : {library.flags, compileFlags(library.target), library.target.linkLibs})
        settings.insert(settings.end(), words.begin(), words.end());
    return keyOf(std::move(settings), library.inputs);
}

} // namespace

Program tracedProgram(const Traced& traced, const BuiltLibrary& library, const Toolchain& toolchain,
                      const Path& scratch, const std::stop_token& stop)
{
    const auto build = [&] {
        return toolchain.buildProgram(library, traced.emitted.harness,
                                      {{traced.emitted.replayDriver, traced.tracer}}, scratch,
                                      stop);
    };
    if (isJvm(library.target)) // its launcher needs the classes beside it
        return build();

    const Path folder = absolutePath(library.cacheFolder / "traced");
    const Path file = folder / keyFor(traced, library);
    if (auto kept = keptProgram(file))
        return *kept;

    Program program = build();
    std::error_code failure;
    fs::create_directories(folder, failure);
    fs::rename(program.file, file, failure);
    if (failure)
        throw Error(ErrorKind::CannotRun, text::fileUnwritable(file, failure.message()));
    writeFile(noteBeside(file), noteOn(program));
    forgetOldPrograms(folder);
    program.file = file;
    return program;
}

} // namespace assay
