// Reads a Make or autotools project from the commands that a dry run prints.
#include "backends/build_systems/configuring.h"
#include "backends/build_systems/dry_run.h"
#include "engine/run/lines.h"
#include "engine/target/source_folder.h"
#include "model/file/shell_words.h"
#include "model/spelling.h"

#include <algorithm>
#include <fnmatch.h>

namespace assay {
namespace {

using Words = std::vector<std::string>;

// Whatever its folder, target prefix and version: `/usr/bin/x86_64-linux-gnu-gcc-12` is `gcc`.
std::string toolOf(const std::string& word)
{
    std::string name = Path(word).filename();
    name.erase(name.find_last_not_of("0123456789.-") + 1);
    return word.starts_with('-') ? "" : name.substr(name.rfind('-') + 1);
}

bool isCompiler(const std::string& word)
{
    return isAnyOf(toolOf(word), words("cc", "gcc", "clang", "c++", "g++", "clang++"));
}

bool isLibraryFile(const Path& file)
{
    return isAnyOf(file.extension().string(), words(".a", ".la", ".so")) ||
           contains(file.filename().string(), ".so.");
}

std::string outputOf(const Words& command)
{
    const auto flag = std::ranges::find(command, "-o");
    return command.end() - flag > 1 ? flag[1] : "";
}

class DryRunReader {
public:
    explicit DryRunReader(const BuildPlace& place) : m_place(place) {}

    // A wrapper such as libtool or ccache may stand before the compiler.
    void read(const PrintedCommand& printed)
    {
        const Words& all = printed.words;
        const Words command(std::ranges::find_if(all, isCompiler), all.end());
        const auto archive = std::ranges::find_if(all, isLibraryFile);
        if (std::ranges::count(command, "-c") > 0)
            readCompile(command, printed.folder);
        else if (!command.empty())
            readLink(outputOf(command), command, printed.folder);
        else if (toolOf(all.front()) == "ar" && archive != all.end())
            readLink(*archive, all, printed.folder);
    }

    std::vector<DescribedLibrary> libraries() const
    {
        if (!m_libraries.empty() || m_everything.empty())
            return m_libraries;
        DescribedLibrary program = m_program;
        program.name = m_place.original.filename();
        program.sources = m_everything;
        program.isProgram = true;
        return {program};
    }

private:
    FlagsBySource sourcesIn(const Words& command, const Path& folder)
    {
        FlagsBySource sources;
        for (const std::string& word : command) {
            if (!word.starts_with('-') && isSourceFile(word))
                sources[absolutePath(folder / word)] = meaningfulFlags(command, folder);
        }
        m_everything.insert(sources.begin(), sources.end());
        return sources;
    }

    void readCompile(const Words& command, const Path& folder)
    {
        const std::string output = outputOf(command);
        for (const auto& [source, flags] : sourcesIn(command, folder)) {
            const Path byDefault = Path(source).filename().replace_extension(".o");
            m_objects[absolutePath(folder / (output.empty() ? byDefault : Path(output)))] = {
                {source, flags}};
        }
    }

    void readLink(const std::string& output, const Words& command, const Path& folder)
    {
        // Libtool is given -rpath for just the libraries that are installed.
        DescribedLibrary library{.name = libraryNameOf(output),
                                 .sources = sourcesIn(command, folder),
                                 .isInstalled = std::ranges::count(command, "-rpath") > 0};
        for (const std::string& word : command) {
            addLinkWord(library, word, m_place);
            addObjects(library, word, folder);
            if (word != output && !word.starts_with('-') && isLibraryFile(word))
                library.parts.insert(libraryNameOf(word));
        }
        if (isLibraryFile(output))
            m_libraries.push_back(std::move(library));
        else if (m_program.linkLibs.empty())
            m_program = std::move(library);
    }

    void addObjects(DescribedLibrary& library, const std::string& word, const Path& folder) const
    {
        const Path named = absolutePath(folder / word);
        if (const auto object = m_objects.find(named); object != m_objects.end())
            library.sources.insert(object->second.begin(), object->second.end());
        if (!contains(word, "*"))
            return;
        for (const auto& [object, sources] : m_objects) {
            if (object.parent_path() == named.parent_path() &&
                fnmatch(named.filename().c_str(), object.filename().c_str(), 0) == 0)
                library.sources.insert(sources.begin(), sources.end());
        }
    }

    const BuildPlace& m_place;
    std::map<Path, FlagsBySource> m_objects;
    FlagsBySource m_everything;
    std::vector<DescribedLibrary> m_libraries;
    DescribedLibrary m_program;
};

// Automake hands its headers to a shell loop, as `list='a.h b.h'`.
std::vector<Path> installedHeadersIn(const std::vector<PrintedCommand>& commands)
{
    std::vector<Path> headers;
    for (const auto& [folder, command] : commands) {
        const auto list = textAfter(command.front(), "list=");
        if (!list && !isAnyOf(toolOf(command.front()), words("install", "cp", "sh", "for")))
            continue;
        for (const std::string& word : list ? splitShellLine(*list) : command) {
            if (isHeaderFile(word))
                headers.push_back(absolutePath(folder / word));
        }
    }
    return headers;
}

// The variables stop a tree whose times are muddled from making its configure script again.
Words makeWith(const Words& more)
{
    Words command{Tool{{"make", "gmake"}, "make"}.require(),
                  "-k",
                  "-w",
                  "V=1",
                  "ACLOCAL=:",
                  "AUTOCONF=:",
                  "AUTOHEADER=:",
                  "AUTOMAKE=:"};
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

// A dry run makes nothing, so the code that it would generate is asked for by name.
void generateCode(const Configuring& configuring, const std::vector<PrintedCommand>& commands)
{
    std::map<Path, std::set<std::string>> missing;
    for (const auto& [folder, command] : commands) {
        for (std::string word : command) {
            word.erase(0, word.find_first_not_of('>'));
            std::error_code ignored;
            if ((isHeaderFile(word) || isSourceFile(word)) && !contains(word, "=") &&
                !word.starts_with('-') && !std::filesystem::exists(folder / word, ignored))
                missing[folder].insert(word);
        }
    }
    for (const auto& [folder, files] : missing)
        configuring.attempt(makeWith({files.begin(), files.end()}), folder);
}

} // namespace

BuildDescription describeMake(const Configuring& configuring)
{
    const BuildPlace& place = configuring.place();

    // A dry run often ends in failure, for want of a library that it only pretended to make.
    const Words dryRun = makeWith({"-n"});
    const RunResult result = configuring.attempt(dryRun, place.tree());
    const std::vector<PrintedCommand> commands = commandsIn(result.output, place.tree());
    DryRunReader reader(place);
    for (const PrintedCommand& command : commands)
        reader.read(command);
    BuildDescription build{.libraries = reader.libraries()};
    if (build.libraries.empty() && !result.succeeded())
        configuring.fail(dryRun, result);
    generateCode(configuring, commands);

    const RunResult install = configuring.attempt(
        makeWith({"-n", "install", "DESTDIR=" + place.build().string()}), place.tree());
    build.installedFiles = installedHeadersIn(commandsIn(install.output, place.tree()));
    return build;
}

BuildDescription describeAutotools(const Configuring& configuring)
{
    const Path tree = configuring.place().tree();
    if (std::error_code ignored; !std::filesystem::exists(tree / "configure", ignored)) {
        if (std::filesystem::exists(tree / "Makefile.am", ignored))
            Tool{{"automake"}, "automake"}.require();
        if (containsAny(readBytes(tree / "configure.ac"), words("LT_INIT", "PROG_LIBTOOL")))
            Tool{{"libtoolize"}, "libtool"}.require();
        configuring.run({Tool{{"autoreconf"}, "autoconf"}.require(), "--install", "--force"}, tree);
    }
    std::error_code ignored;
    std::filesystem::permissions(tree / "configure", std::filesystem::perms::owner_exec,
                                 std::filesystem::perm_options::add, ignored);
    configuring.run({"./configure"}, tree);
    return describeMake(configuring);
}

} // namespace assay
