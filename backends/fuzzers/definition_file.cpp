#include "backends/fuzzers/definition_file.h"

#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/fuzzers.def"
#include "resources/embedded.h"

#include <cstdlib>
#include <fmt/format.h>
#include <set>
#include <yaml-cpp/yaml.h>

namespace assay {
namespace {

using Words = std::vector<std::string>;
using YAML::Node;

constexpr std::string_view formatVersion = "1";
constexpr std::string_view ownSourcePrefix = "assay:";

std::string ownSource(const std::string& name)
{
    if (isAnyOf(name, words("tinyinst_driver.c", "guard_pages.c")))
        return std::string(embeddedFile("runtime/" + name));
    const auto part = [](const std::string& file) {
        return std::string(embeddedFile("runtime/trial/" + file));
    };
    std::string source = part("counts.h") + part(name);
    for (const std::string header : {"afl_protocol.h", "hint.h"}) {
        const std::string include = "#include \"" + header + '"';
        if (const std::size_t at = source.find(include); at != std::string::npos)
            source.replace(at, include.size(), part(header));
    }
    return source;
}

class DefinitionReader {
public:
    explicit DefinitionReader(Path file) : m_file(std::move(file)) {}

    FuzzerDefinition read(const Node& top)
    {
        requireMap(top);
        if (word(required(top, "format")) != formatVersion)
            fail(top["format"], text::definitionOfOtherFormat(formatVersion));
        allowOnly(top,
                  words("format", "name", "title", "aliases", "language", "needs", "build", "run",
                        "mutators", "comparisons", "comparisons_off_with", "output", "metrics"));
        FuzzerDefinition fuzzer{.name = word(required(top, "name")),
                                .title = word(top["title"] ? top["title"] : top["name"]),
                                .aliases = list(top["aliases"]),
                                .file = m_file};
        const bool isInside = m_file.empty() && !top["run"]; // of Assay's own process
        for (const auto& [name, node] : members(top["needs"]))
            fuzzer.needs.push_back(need(name, node, fuzzer.needs));
        for (const auto& [name, node] : members(isInside ? top["build"] : required(top, "build")))
            fuzzer.parts.push_back(part(name, node));
        for (const auto& [name, node] : members(top["build"]))
            declare(name, node);
        for (const std::string_view name : trialPlaceholders)
            m_placeholders.emplace(name);
        if (!isInside)
            readRun(required(top, "run"), fuzzer);
        if (top["language"] && word(top["language"]) != wordFor(Language::Jvm))
            fail(top["language"], text::definitionLanguageUnknown());
        fuzzer.isForJvm = top["language"].IsDefined();
        fuzzer.takesMutator = flag(top["mutators"], false);
        fuzzer.comparisons = flag(top["comparisons"], false);
        fuzzer.comparisonsOffWith = list(top["comparisons_off_with"]);
        fuzzer.layout = layout(required(top, "output"));
        if (const Node metrics = top["metrics"]) {
            allowOnly(metrics, words("file", "markers"));
            fuzzer.metrics = {word(metrics["file"]), mapping(metrics["markers"])};
        }
        return fuzzer;
    }

    [[noreturn]] void fail(const YAML::Mark& mark, const Message& what) const
    {
        throw Error(ErrorKind::BadInput,
                    text::definitionMistake(m_file, std::max(mark.line, 0) + 1, what));
    }

private:
    [[noreturn]] void fail(const Node& node, const Message& what) const { fail(node.Mark(), what); }

    void requireMap(const Node& node) const
    {
        if (!node.IsMap())
            fail(node, text::definitionWantsKeys());
    }

    Node required(const Node& map, const std::string& key) const
    {
        if (!map[key] || map[key].IsNull())
            fail(map, text::definitionLacksKey(key));
        return map[key];
    }

    void allowOnly(const Node& map, std::span<const std::string_view> keys) const
    {
        requireMap(map);
        for (const auto& member : map) {
            if (const std::string key = word(member.first); !isAnyOf(key, keys))
                fail(member.first,
                     text::definitionKeyUnknown(key, fmt::format("{}", fmt::join(keys, ", "))));
        }
    }

    std::vector<std::pair<std::string, Node>> members(const Node& map) const
    {
        std::vector<std::pair<std::string, Node>> all;
        if (!map)
            return all;
        requireMap(map);
        for (const auto& member : map)
            all.emplace_back(word(member.first), member.second);
        return all;
    }

    std::string word(const Node& node) const
    {
        if (!node)
            return {};
        if (!node.IsScalar())
            fail(node, text::definitionWantsWord());
        for (const std::string& name : placeholdersIn(node.Scalar())) {
            if (!m_placeholders.contains(name) && node.Scalar() != "{arguments}")
                fail(node, text::definitionPlaceholderUnknown(name));
        }
        return node.Scalar();
    }

    bool flag(const Node& node, bool usual) const
    {
        bool value = usual;
        if (node && !YAML::convert<bool>::decode(node, value))
            fail(node, text::definitionWantsFlag());
        return value;
    }

    // One word stands for a list of one.
    Words list(const Node& node) const
    {
        if (!node)
            return {};
        if (!node.IsSequence())
            return {word(node)};
        Words all;
        for (const Node& item : node)
            all.push_back(word(item));
        return all;
    }

    std::vector<Words> lists(const Node& node) const
    {
        if (!node)
            return {};
        if (!node.IsSequence() || node.size() == 0)
            fail(node, text::definitionWantsList());
        std::vector<Words> all;
        for (const Node& item : node) {
            if (all.emplace_back(list(item)).empty())
                fail(item, text::definitionWantsList());
        }
        return all;
    }

    std::map<std::string, std::string> mapping(const Node& node) const
    {
        std::map<std::string, std::string> all;
        for (const auto& [key, value] : members(node))
            all[key] = word(value);
        return all;
    }

    // The name is also that of a file.
    void declare(const std::string& name, const Node& node)
    {
        if (placeholdersIn("{" + name + "}") != Words{name} || isAnyOf(name, trialPlaceholders) ||
            !m_placeholders.insert(name).second)
            fail(node, text::definitionNameWrong(name));
    }

    std::optional<Path> locate(const std::string& typed) const
    {
        const std::string candidate = withVariableFilled(typed);
        if (candidate.empty())
            return std::nullopt;
        if (!contains(candidate, "/"))
            return findProgram({candidate});
        const Path file = absolutePath(m_file.parent_path() / candidate);
        return isThere(file) ? std::optional(file) : std::nullopt;
    }

    FuzzerNeed need(const std::string& name, const Node& node,
                    const std::vector<FuzzerNeed>& earlier)
    {
        allowOnly(node, words("find", "package"));
        const Words candidates = list(required(node, "find"));
        if (candidates.empty())
            fail(node, text::definitionWantsList());
        const bool isNamedByUser = candidates.front().starts_with('$');
        FuzzerNeed need{name,
                        Path(isNamedByUser ? candidates.back() : candidates.front()).filename(),
                        word(node["package"])};
        PlaceholderValues paths = pathsOf(earlier);
        for (auto& [key, path] : paths) {
            std::error_code ignored;
            path = std::filesystem::weakly_canonical(path, ignored);
        }
        for (const std::string& candidate : candidates) {
            if (const auto filled = filledIn(candidate, paths); filled && !need.path)
                need.path = locate(*filled);
        }
        declare(name, node);
        return need;
    }

    SourceFile source(const std::string& name, const Node& where) const
    {
        try {
            if (!name.starts_with(ownSourcePrefix))
                return {Path(name).filename(), readText(m_file.parent_path() / name)};
            const std::string own = name.substr(ownSourcePrefix.size());
            return {own, ownSource(own)};
        } catch (const Error& error) {
            fail(where, error.message());
        } catch (const std::out_of_range&) {
            fail(where, text::definitionSourceUnknown(name));
        }
    }

    FuzzerPart part(const std::string& name, const Node& node) const
    {
        allowOnly(node, words("shared_library", "sanitizers", "compile", "link", "sources"));
        FuzzerPart part{name, flag(node["shared_library"], false), flag(node["sanitizers"], true),
                        list(node["compile"]), list(node["link"])};
        for (const std::string& each : list(node["sources"]))
            part.sources.push_back(source(each, node["sources"]));
        if (part.standsAlone && part.sources.size() != 1)
            fail(node, text::definitionWantsOneSource());
        return part;
    }

    void readRun(const Node& node, FuzzerDefinition& fuzzer) const
    {
        allowOnly(node,
                  words("arguments", "when_new", "when_resumed", "env", "seeds", "ends_at_fault"));
        fuzzer.run = {lists(required(node, "arguments")), lists(node["when_new"]),
                      lists(node["when_resumed"]), mapping(node["env"])};
        if (std::ranges::count(fuzzer.run.arguments, Words{"{arguments}"}) == 0)
            fuzzer.run.arguments.push_back({"{arguments}"});
        fuzzer.endsAtFault = flag(node["ends_at_fault"], false);
        if (node["seeds"])
            fuzzer.seedFolder = Path(word(node["seeds"])).lexically_normal();
        if (fuzzer.seedFolder != "seeds" && !fuzzer.seedFolder.starts_with("output/"))
            fail(node["seeds"], text::definitionSeedsElsewhere());
    }

    OutputLayout layout(const Node& node) const
    {
        allowOnly(node, words("corpus", "crashes", "hangs", "ignored", "found", "time_in_name"));
        return {list(node["crashes"]),           list(node["hangs"]), list(node["ignored"]),
                lists(required(node, "corpus")), word(node["found"]), word(node["time_in_name"])};
    }

    Path m_file;
    std::set<std::string, std::less<>> m_placeholders;
};

} // namespace

std::string withVariableFilled(const std::string& path)
{
    if (!path.starts_with('$'))
        return path;
    const std::size_t end = std::min(path.find('/'), path.size());
    const char* value = std::getenv(path.substr(1, end - 1).c_str());
    return value != nullptr && *value != '\0' ? absolutePath(value).string() + path.substr(end)
                                              : "";
}

FuzzerDefinition parseFuzzerDefinition(const std::string& yaml, const Path& file)
{
    DefinitionReader reader(file);
    try {
        return reader.read(YAML::Load(yaml));
    } catch (const YAML::Exception& problem) {
        reader.fail(problem.mark, text::definitionIsNotYaml(problem.msg));
    }
}

} // namespace assay
