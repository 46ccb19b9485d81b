#include "backends/clang/clang_site_reader.h"

#include "backends/clang/packing.h"
#include "backends/clang/unseen_code_reading.h"
#include "backends/process/process.h"
#include "backends/toolchain/flags.h"
#include "backends/toolchain/llvm_tools.h"
#include "model/file/digest.h"
#include "model/message/texts/control.def"
#include "model/message/texts/target.def"
#include "resources/embedded.h"

#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

const Limits limits{
    .time = Seconds(120), .memoryBytes = 4096 * mebibyte, .outputBytes = 256 * mebibyte};

struct SiteMembers {
    template <class Stream, class Whole>
    static void transfer(Stream& stream, Whole& it)
    {
        using Kind = std::remove_const_t<Whole>;
        if constexpr (std::same_as<Kind, sites::Unit>)
            stream.all(it.isCxx, it.routines, it.nodes, it.imports);
        else if constexpr (std::same_as<Kind, sites::Routine>)
            stream.all(it.key, it.name, it.location, it.sites);
        else if constexpr (std::same_as<Kind, sites::Site>)
            stream.all(it.form, it.sink, it.flaw, it.operation, it.location, it.begin, it.end);
        else if constexpr (std::same_as<Kind, sites::Node>)
            stream.all(it.key, it.uses);
        else if constexpr (std::same_as<Kind, sites::Import>)
            stream.all(it.key, it.name);
        else
            stream.all(it.file, it.line);
    }
};

Path readingsFolder(const BuiltLibrary& library)
{
    return absolutePath(library.cacheFolder) / "sites-1";
}

std::string preprocessed(const Path& source, const Words& flags, const std::stop_token& stop)
{
    Command command{.arguments = {clangTool().require()}, .limits = limits};
    append(command.arguments, flags);
    append(command.arguments, {"-E", source});
    return runTool(command, ErrorKind::BadInput, text::controlSourceUnreadable(source), stop)
        .output;
}

// The encoding is private to one build of the helper, so a reading is kept for that build alone.
std::string stampOf(const Path& helper)
{
    std::error_code ignored;
    return fmt::format("{} {}", fs::file_size(helper, ignored),
                       fs::last_write_time(helper, ignored).time_since_epoch().count());
}

// A kept reading starts with its digest, so that a damaged one is made again.
std::optional<std::string> keptReading(const Path& file)
{
    constexpr std::size_t digits = 64;
    std::error_code missing;
    const std::string kept = fs::exists(file, missing) ? readBytes(file) : "";
    if (kept.size() < digits || !kept.starts_with(sha256(std::string_view(kept).substr(digits))))
        return std::nullopt;
    return kept.substr(digits);
}

std::string askHelper(const Command& command, const Path& source, const std::stop_token& stop)
{
    RunResult result = runProcess(command, stop);
    if (result.succeeded())
        return std::move(result.output);
    const Transcript transcript{command.arguments, result.errors};
    if (result.ending == Ending::Exited && result.code != sitesUnreadableCode)
        throw Error(ErrorKind::CannotRun, text::parserUnusable(), transcript);
    throw Error(ErrorKind::BadInput, text::controlSourceUnreadable(source), transcript);
}

sites::Unit readFile(const BuiltLibrary& library, const Path& source, const Words& compilerFlags,
                     Words parserFlags, const std::stop_token& stop)
{
    const Path helper = companionProgram("assay-parse");
    sites::Unit unit{.text = preprocessed(source, compilerFlags, stop)};
    append(parserFlags, toleranceFlags());
    const std::string key =
        sha256OfParts({stampOf(helper), absolutePath("."), sha256OfParts(parserFlags), unit.text});

    const Path kept = readingsFolder(library) / key;
    std::optional<std::string> reading = keptReading(kept);
    if (!reading) {
        // The file's name is part of the key of each static function, so no two may share one.
        const ScratchFolder folder(readingsFolder(library));
        const Path file = folder / (key.substr(0, 12) + (isCxxSource(source) ? ".ii" : ".i"));
        writeFile(file, unit.text);
        Command command{.arguments = {helper, std::string(sitesRequestWord), file},
                        .limits = limits};
        append(command.arguments, parserFlags);
        reading = askHelper(command, source, stop);
        writeFile(kept, sha256(*reading) + *reading);
    }
    Unpacker<SiteMembers>{*reading}.one(unit);
    return unit;
}

void addUsesOf(const std::string& key, const sites::Unit& unit, std::set<std::string>& uses)
{
    for (const sites::Node& node : unit.nodes) {
        if (node.key == key)
            uses.insert(node.uses.begin(), node.uses.end());
    }
}

} // namespace

std::string encodeSites(const sites::Unit& unit)
{
    Packer<SiteMembers> packer;
    packer.one(unit);
    return std::move(packer.bytes);
}

std::optional<sites::Unit> ClangSiteReader::readSource(const BuiltLibrary& library,
                                                       const std::string& source,
                                                       const std::stop_token& stop) const
{
    if (!isCxxSource(source) && Path(source).extension() != ".c")
        return std::nullopt;
    return readFile(library, absolutePath(source),
                    flagsForSource(library.target, library.flavour, source),
                    withoutOtherStandard(compileFlags(library.target, source), source), stop);
}

sites::Unit ClangSiteReader::readHarness(const BuiltLibrary& library, const SourceFile& harness,
                                         const std::stop_token& stop) const
{
    // Its path is in the preprocessed text, and must be the same each time for the cache's sake.
    const Path file = readingsFolder(library) / (sha256(harness.text) + "-" + harness.name);
    writeFile(file, harness.text);
    const Words parserFlags =
        withHarnessStandard(withoutOtherStandard(compileFlags(library.target), harness.name));
    sites::Unit unit = readFile(library, file, harnessFlags(library, harness), parserFlags, stop);
    const auto isOwn = [&](const sites::Routine& routine) { return routine.location.file == file; };
    std::set<std::string> called;
    for (const sites::Routine& routine : unit.routines) {
        if (isOwn(routine))
            addUsesOf(routine.key, unit, called);
    }
    std::erase_if(unit.routines, isOwn);
    std::erase_if(unit.imports,
                  [&](const sites::Import& import) { return !called.contains(import.key); });
    return unit;
}

UnseenCode ClangSiteReader::readUnseenCode(const BuiltLibrary& library, const std::string& source,
                                           const std::stop_token& stop) const
{
    return askForUnseenCode(library, source, stop);
}

Driver ClangSiteReader::driver() const
{
    return {{{"control.c", std::string(embeddedFile("runtime/control.c"))}}};
}

} // namespace assay
