#include "engine/patch/outline.h"

#include "engine/api/call_graph.h"
#include "engine/jvm/code_map.h"
#include "engine/run/lines.h"
#include "engine/triage/frame_roles.h"

#include <algorithm>

namespace assay::patch {
namespace {

Outline outlineOfBodies(const Library& library)
{
    Outline outline;
    for (const Body& body : library.graph->bodies()) {
        outline.push_back({.name = withoutFileName(body.key, body.location.file),
                           .file = body.location.file,
                           .firstLine = body.location.line,
                           .lastLine = std::max(body.lastLine, body.location.line),
                           .callees = library.graph->calleesOf(static_cast<int>(outline.size()))});
    }
    for (const auto& [key, body] : library.bodies)
        outline.at(body.self).entries.push_back(key);
    return outline;
}

// It may lie outside its package's folder.
std::string sourceNamed(const std::string& file, const Target& target)
{
    for (const std::string& ending : {file, Path(file).filename().string()}) {
        for (const std::string& source : target.sources) {
            if (isSameFile(source, ending))
                return source;
        }
    }
    return file;
}

// The API lists a method of a hidden class under the public class that inherits it.
std::optional<int> methodBehind(const Function& function, const CodeMap& code)
{
    if (const std::optional<int> own = code.find(function.linkName))
        return own;
    const std::string member =
        function.linkName.substr(std::min(function.linkName.find('.'), function.linkName.size()));
    const auto namesake = std::ranges::find_if(code.methods, [&](const MappedMethod& method) {
        return method.linkName.ends_with(member);
    });
    if (namesake == code.methods.end())
        return std::nullopt;
    return static_cast<int>(namesake - code.methods.begin());
}

Outline outlineOfMethods(const Library& library)
{
    std::map<std::string, std::string> sources;
    Outline outline;
    for (const MappedMethod& method : library.code->methods) {
        const auto [source, isNew] = sources.try_emplace(method.sourceFile);
        if (isNew)
            source->second = sourceNamed(method.sourceFile, library.target);
        outline.push_back({method.displayName(), source->second, method.firstLine, method.lastLine,
                           method.callees});
    }
    for (const ApiFunction& each : library.api.functions) {
        if (!library.bodyOf(each.function))
            continue;
        if (const std::optional<int> method = methodBehind(each.function, *library.code))
            outline[*method].entries.push_back(each.function.key());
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
    Outline outline = library.code ? outlineOfMethods(library) : outlineOfBodies(library);
    placeInTree(outline, tree);
    return outline;
}

std::string withoutFileName(const std::string& function, const Path& file)
{
    const std::string prefix = file.filename().string() + ":";
    return function.substr(function.starts_with(prefix) ? prefix.size() : 0);
}

std::string shortName(const std::string& function)
{
    if (function.ends_with(".<init>")) {
        const std::string owner = function.substr(0, function.rfind('.'));
        return owner.substr(owner.find_last_of(".$") + 1);
    }
    if (contains(function, ".<clinit>"))
        return "<clinit>";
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
