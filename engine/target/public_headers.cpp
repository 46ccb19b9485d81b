#include "engine/target/public_headers.h"

#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"
#include "engine/target/source_folder.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {
namespace {

// Follows #include lines whatever conditions they stand under, and only within the project.
class IncludeGraph {
public:
    IncludeGraph(const DescribedLibrary& library, const Path& work)
    {
        for (const auto& [source, flags] : library.sources) {
            for (const std::string& flag : flags) {
                if (const auto folder = textAfter(flag, work.string()); folder && flag[1] != 'D')
                    m_folders.insert(work.string() + std::string(*folder));
            }
        }
    }

    std::set<Path> reachedFrom(std::vector<Path> waiting)
    {
        std::set<Path> reached;
        while (!waiting.empty()) {
            const Path file = std::move(waiting.back());
            waiting.pop_back();
            for (const Path& header : includedBy(file)) {
                if (reached.insert(header).second)
                    waiting.push_back(header);
            }
        }
        return reached;
    }

private:
    const std::vector<Path>& includedBy(const Path& file)
    {
        const auto [entry, isNew] = m_included.try_emplace(file);
        const std::string text = isNew ? readText(file) : "";
        for (const std::string_view line : linesOf(text)) {
            const std::size_t start = line.find_first_not_of("# \t");
            const std::size_t open = line.find_first_of("\"<");
            if (open == std::string_view::npos || !contains(line.substr(0, start), "#") ||
                !line.substr(start).starts_with("include"))
                continue;
            const std::string_view rest = line.substr(open + 1);
            if (const auto found = find(rest.substr(0, rest.find_first_of("\">")), file))
                entry->second.push_back(*found);
        }
        return entry->second;
    }

    std::optional<Path> find(std::string_view name, const Path& includer) const
    {
        std::vector<Path> folders{includer.parent_path()};
        folders.insert(folders.end(), m_folders.begin(), m_folders.end());
        for (const Path& folder : folders) {
            if (std::error_code ignored; std::filesystem::is_regular_file(folder / name, ignored))
                return absolutePath(folder / name);
        }
        return std::nullopt;
    }

    std::set<Path> m_folders;
    std::map<Path, std::vector<Path>> m_included;
};

bool declaresFunctions(const Path& header)
{
    bool isInDefine = false;
    for (const SourceToken& token : tokensOfSource(readBytes(header))) {
        if (token.kind == SourceToken::Kind::Define || token.kind == SourceToken::Kind::EndOfDefine)
            isInDefine = token.kind == SourceToken::Kind::Define;
        else if (!isInDefine && token.is("("))
            return true;
    }
    return false;
}

bool soundsPrivate(const Path& header)
{
    return containsAny(lowered(header.string()), words("priv", "internal", "impl", "_p.", "_int."));
}

std::vector<Path> likeliest(const std::set<Path>& used, const DescribedLibrary& library,
                            const BuildDescription& build, const BuildPlace& place)
{
    const auto isInstalled = [&](const Path& header) {
        return std::ranges::count(build.installedFiles, header) > 0;
    };
    const auto isUnderInclude = [&](const Path& header) {
        const Path inside = header.lexically_relative(place.work);
        return contains(inside.string(), "/include/") && !soundsPrivate(inside);
    };
    const auto isNamesake = [&](const Path& header) {
        const std::string stem = lowered(header.stem().string());
        return stem == library.name || stem == "lib" + library.name;
    };
    const auto hasSource = [&](const Path& header) {
        return !soundsPrivate(header.filename()) &&
               std::ranges::any_of(library.sources, [&](const auto& source) {
                   return Path(source.first).stem() == header.stem();
               });
    };
    const std::vector<std::function<bool(const Path&)>> tests{isInstalled, isUnderInclude,
                                                              isNamesake, hasSource};
    std::vector<Path> headers;
    for (auto test = tests.begin(); test != tests.end() && headers.empty(); ++test) {
        std::ranges::copy_if(used, std::back_inserter(headers), [&](const Path& header) {
            return isHeaderFile(header) && (*test)(header) && declaresFunctions(header);
        });
    }
    return headers;
}

} // namespace

std::vector<Path> publicHeadersOf(const DescribedLibrary& library, const BuildDescription& build,
                                  const BuildPlace& place)
{
    IncludeGraph graph(library, place.work);
    std::vector<Path> sources;
    for (const auto& [source, flags] : library.sources)
        sources.emplace_back(source);

    std::vector<Path> outermost;
    for (const Path& header : likeliest(graph.reachedFrom(sources), library, build, place)) {
        if (graph.reachedFrom(outermost).contains(header))
            continue;
        const std::set<Path> inner = graph.reachedFrom({header});
        std::erase_if(outermost, [&](const Path& each) { return inner.contains(each); });
        outermost.push_back(header);
    }
    return outermost;
}

} // namespace assay
