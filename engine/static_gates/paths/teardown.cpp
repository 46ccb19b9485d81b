#include "engine/static_gates/paths/teardown.h"

#include "model/api/function.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

bool hasWordAmong(std::string_view function, std::span<const std::string_view> verbs)
{
    const std::vector<std::string> parts = wordsOfName(function);
    return std::ranges::find_first_of(parts, verbs) != parts.end();
}

} // namespace

bool hasDestroyVerb(std::string_view function)
{
    return hasWordAmong(function, words("free", "destroy", "delete", "del", "dispose", "release",
                                        "unref", "discard"));
}

bool hasCleanupVerb(std::string_view function)
{
    return !hasDestroyVerb(function) &&
           hasWordAmong(function, words("cleanup", "close", "stop", "fini", "deinit", "reset",
                                        "disconnect", "shutdown", "flush", "end"));
}

std::optional<std::string_view> markerOf(const Call& call, std::string_view name)
{
    for (const std::string_view marker : call.markers) {
        if (marker.substr(0, marker.find(':')) == name)
            return marker.substr(std::min(marker.size(), name.size() + 1));
    }
    return std::nullopt;
}

bool hasMarker(const Call& call, std::string_view name, std::string_view resource)
{
    return !call.markers.empty() &&
           std::ranges::count(call.markers, std::string(name) + ":" + std::string(resource)) > 0;
}

bool markedExclusive(const Call& earlier, const Call& later)
{
    const auto first = markerOf(earlier, "__branch");
    const std::string_view second = markerOf(later, "__branch").value_or("");
    if (!first || second.starts_with(*first))
        return false;
    return markerOf(earlier, "__exits") || !first->starts_with(second);
}

} // namespace assay
