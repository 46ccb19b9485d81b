#include "engine/jvm/code_map.h"

#include <algorithm>
#include <utility>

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
    std::vector<char> isReached(methods.size());
    std::vector<int> reached;
    const auto visit = [&](int method) {
        if (std::exchange(isReached[method], 1) == 0)
            reached.push_back(method);
    };
    std::ranges::for_each(roots, visit);
    for (std::size_t next = 0; next < reached.size();)
        std::ranges::for_each(methods[reached[next++]].callees, visit);

    // Cheaper than a sort, for the large sets that take the time.
    reached.clear();
    for (auto at = std::ranges::find(isReached, 1); at != isReached.end();
         at = std::find(at + 1, isReached.end(), 1))
        reached.push_back(static_cast<int>(at - isReached.begin()));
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
    // The fields that an initialiser sets may lie on both sides of other methods.
    const auto initialises = [&](int index) { return methods[index].name.starts_with('<'); };
    const auto standsAlone = [&](int index) {
        return !initialises(index) && !methods[index].name.starts_with("lambda$");
    };
    if (std::ranges::any_of(found, standsAlone))
        std::erase_if(found, initialises);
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
