#include "engine/jvm/code_map.h"

#include <algorithm>

namespace assay {

std::optional<int> CodeMap::find(std::string_view linkName) const
{
    const auto found = std::ranges::lower_bound(methods, linkName, {}, &MappedMethod::linkName);
    if (found == methods.end() || found->linkName != linkName)
        return std::nullopt;
    return static_cast<int>(found - methods.begin());
}

std::vector<int> CodeMap::reachableFrom(const std::vector<int>& roots) const
{
    std::vector<bool> isReached(methods.size());
    std::vector<int> reached;
    std::vector<int> pending = roots;
    while (!pending.empty()) {
        const int method = pending.back();
        pending.pop_back();
        if (isReached[method])
            continue;
        isReached[method] = true;
        reached.push_back(method);
        pending.insert(pending.end(), methods[method].callees.begin(),
                       methods[method].callees.end());
    }
    std::ranges::sort(reached);
    return reached;
}

std::vector<std::vector<int>> CodeMap::callers() const
{
    std::vector<std::vector<int>> found(methods.size());
    for (std::size_t caller = 0; caller < methods.size(); ++caller) {
        for (const int callee : methods[caller].callees)
            found[callee].push_back(static_cast<int>(caller));
    }
    return found;
}

std::vector<int> CodeMap::methodsAt(const SourceLocation& location) const
{
    std::vector<int> found;
    for (std::size_t index = 0; index < methods.size(); ++index) {
        const MappedMethod& method = methods[index];
        if (method.firstLine <= location.line && location.line <= method.lastLine &&
            ("/" + location.file).ends_with("/" + method.sourceFile))
            found.push_back(static_cast<int>(index));
    }
    return found;
}

std::vector<NativeLoad> CodeMap::nativeLoads() const
{
    std::vector<NativeLoad> loads;
    for (std::size_t index = 0; index < methods.size(); ++index) {
        for (const OutsideCall& call : methods[index].outsideCalls) {
            if (call.linkName.starts_with("java/lang/System.load") ||
                call.linkName.starts_with("java/lang/Runtime.load"))
                loads.push_back({static_cast<int>(index), call.line, call.text});
        }
    }
    return loads;
}

} // namespace assay
