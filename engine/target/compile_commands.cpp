#include "engine/target/compile_commands.h"

#include "engine/target/source_folder.h"
#include "model/file/shell_words.h"
#include "model/format/json/json_node.h"
#include "model/message/error.h"
#include "model/message/texts/target.def"
#include "model/spelling.h"

#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

bool setsDialect(std::string_view word)
{
    constexpr auto exact = words("-pthread", "-fwrapv", "-fno-strict-aliasing", "-fcommon",
                                 "-fsigned-char", "-funsigned-char", "-fms-extensions", "-ansi");
    constexpr auto prefixes = words("-std=", "-msse", "-mssse", "-mavx", "-mfma", "-mbmi", "-maes",
                                    "-mpclmul", "-mpopcnt", "-msha");
    return std::ranges::count(exact, word) > 0 ||
           std::ranges::any_of(prefixes, [&](auto prefix) { return word.starts_with(prefix); });
}

// A tree that has moved since its database was written: the folder that held the database then is
// found by its name, and what was above that is now above the database.
class Relocation {
public:
    Relocation() = default;
    Relocation(const Path& recorded, const Path& databaseFolder)
    {
        if (std::error_code ignored; fs::exists(recorded, ignored))
            return;
        for (Path folder = recorded; folder.has_filename(); folder = folder.parent_path()) {
            if (folder.filename() == databaseFolder.filename()) {
                m_from = folder.parent_path();
                m_to = databaseFolder.parent_path();
                return;
            }
        }
        m_from = recorded;
        m_to = databaseFolder;
    }

    std::string operator()(const Path& path) const
    {
        const Path normal = absolutePath(path);
        const Path inside = m_from.empty() ? ".." : normal.lexically_relative(m_from);
        return *inside.begin() == ".." ? normal : absolutePath(m_to / inside);
    }

private:
    Path m_from;
    Path m_to;
};

// Each kept option is joined to its value, so that one word is one flag.
std::vector<std::string> meaningfulFlags(const std::vector<std::string>& command,
                                         const Path& folder, const Relocation& relocated)
{
    constexpr auto withValue = words("-D", "-U", "-I", "-isystem", "-iquote", "-include");
    std::vector<std::string> flags;
    for (std::size_t at = 1; at < command.size(); ++at) {
        const std::string& word = command[at];
        const auto* option =
            std::ranges::find_if(withValue, [&](auto name) { return word.starts_with(name); });
        if (word == "-Xclang" || word == "-include-pch") {
            ++at;
        } else if (option != withValue.end()) {
            const bool apart = word == *option && at + 1 < command.size();
            const std::string value = apart ? command[++at] : word.substr(option->size());
            const bool isMacro = *option == "-D" || *option == "-U";
            flags.push_back(std::string(*option) + (isMacro ? value : relocated(folder / value)));
        } else if (setsDialect(word)) {
            flags.push_back(word);
        }
    }
    return flags;
}

std::vector<std::string> commandOf(const JsonNode& entry)
{
    if (const auto line = entry.member("command"))
        return splitShellLine(line->text());
    const auto arguments = entry.member("arguments");
    if (!arguments)
        entry.fail(text::compileCommandIncomplete());
    std::vector<std::string> command;
    for (const JsonNode& argument : arguments->items())
        command.push_back(argument.text());
    return command;
}

Path commonFolder(const FlagsBySource& flags)
{
    // The map is sorted, so what its first and last paths share, all do.
    const Path first = Path(flags.begin()->first).parent_path();
    const Path last = Path(flags.rbegin()->first).parent_path();
    Path common;
    for (auto a = first.begin(), b = last.begin(); a != first.end() && b != last.end() && *a == *b;
         ++a, ++b)
        common /= *a;
    return common;
}

} // namespace

std::vector<std::string> CompileCommands::librarySources() const
{
    std::vector<std::string> sources;
    for (const auto& [source, ownFlags] : flags) {
        std::error_code ignored;
        if (isSourceFile(source) && fs::exists(source, ignored) &&
            !isBesideTheLibrary(Path(source).lexically_relative(commonFolder(flags))))
            sources.push_back(source);
    }
    return sources;
}

CompileCommands readCompileCommands(const Path& named)
{
    std::error_code ignored;
    const Path file = fs::is_directory(named, ignored) ? named / "compile_commands.json" : named;
    const std::string json = readText(file);
    const JsonDocument document(json, file.string());
    CompileCommands database;
    for (const JsonNode& entry : document.root().items()) {
        const auto directory = entry.member("directory");
        const auto source = entry.member("file");
        if (!directory || !source)
            entry.fail(text::compileCommandIncomplete());
        const Path folder = file.parent_path() / directory->text();
        const Relocation relocated(folder, file.parent_path());
        database.flags.emplace(relocated(folder / source->text()),
                               meaningfulFlags(commandOf(entry), folder, relocated));
    }
    return database;
}

std::vector<std::string> meaningfulFlags(const std::vector<std::string>& command,
                                         const Path& folder)
{
    return meaningfulFlags(command, folder, Relocation());
}

std::vector<std::string> flagsForHeaders(const FlagsBySource& flags)
{
    std::vector<std::string> inOrder;
    std::map<std::string, std::size_t> sourcesWith;
    for (const auto& [source, own] : flags) {
        std::set<std::string> counted;
        for (const std::string& flag : own) {
            if (counted.insert(flag).second && sourcesWith[flag]++ == 0)
                inOrder.push_back(flag);
        }
    }
    std::erase_if(inOrder, [&](const std::string& flag) {
        const bool concernsHeaders =
            flag.starts_with("-I") || flag.starts_with("-D") || flag.starts_with("-isystem");
        return !concernsHeaders || sourcesWith[flag] * 2 <= flags.size();
    });
    return inOrder;
}

} // namespace assay
