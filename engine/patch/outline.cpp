#include "engine/patch/outline.h"

#include "engine/api/call_graph.h"
#include "engine/jvm/code_map.h"
#include "engine/triage/frame_roles.h"

#include <algorithm>

namespace assay::patch {
namespace {

Outline outlineOfBodies(const CallGraph& graph)
{
    Outline outline;
    for (const Body& body : graph.bodies()) {
        const std::string ofFile = Path(body.location.file).filename().string() + ":";
        outline.push_back({.name = body.key.substr(body.key.starts_with(ofFile) ? ofFile.size() : 0),
                           .file = body.location.file,
                           .firstLine = body.location.line,
                           .lastLine = std::max(body.lastLine, body.location.line),
                           .callees = graph.calleesOf(static_cast<int>(outline.size()))});
    }
    return outline;
}

Outline outlineOfMethods(const CodeMap& code, const Target& target)
{
    std::map<std::string, std::string> sources;
    Outline outline;
    for (const MappedMethod& method : code.methods) {
        const auto [source, isNew] = sources.emplace(method.sourceFile, method.sourceFile);
        const auto isIts = [&](const std::string& file) {
            return isSameFile(file, method.sourceFile);
        };
        const auto isNamesake = [&](const Path file) { // it may lie outside its package's folder
            return file.filename() == Path(method.sourceFile).filename();
        };
        if (isNew) {
            auto found = std::ranges::find_if(target.sources, isIts);
            if (found == target.sources.end())
                found = std::ranges::find_if(target.sources, isNamesake);
            source->second = found == target.sources.end() ? method.sourceFile : *found;
        }
        outline.push_back({method.displayName(), source->second, method.firstLine, method.lastLine,
                           method.callees});
    }
    return outline;
}

void placeInTree(Outline& outline, const Path& tree)
{
    const std::string prefix = tree.string() + "/";
    std::map<std::string, std::string> placed;
    for (CodeFunction& function : outline) {
        const auto [known, isNew] = placed.emplace(function.file, function.file);
        if (std::error_code ignored; isNew && function.file.starts_with('/')) {
            const std::string real = std::filesystem::weakly_canonical(function.file, ignored);
            if (real.starts_with(prefix))
                known->second = real.substr(prefix.size());
        }
        function.file = known->second;
    }
}

} // namespace

Outline outlineOf(const Library& library, const Path& tree)
{
    Outline outline = library.code ? outlineOfMethods(*library.code, library.target)
                                   : outlineOfBodies(*library.graph);
    placeInTree(outline, tree);
    for (const auto& [key, body] : library.bodies)
        outline.at(body.self).entries.push_back(key);
    return outline;
}

std::string shortName(const std::string& function)
{
    if (const std::size_t at = function.rfind(".<"); at != std::string::npos) // `a.B.<init>`
        return function.substr(at + 1, function.find('>', at) - at);
    const std::string bare = bareName({function});
    return bare.substr(bare.rfind('.') + 1);
}

bool isSameFile(std::string_view one, std::string_view other)
{
    if (one.size() < other.size())
        std::swap(one, other);
    return !other.empty() && one.ends_with(other) &&
           (one.size() == other.size() || one[one.size() - other.size() - 1] == '/');
}

} // namespace assay::patch
