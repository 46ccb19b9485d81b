#include "engine/control/site_map.h"

#include <fmt/format.h>
#include <unordered_set>

namespace assay {
namespace {

// Macros can make different functions of the same lines, and those must not share their sites.
std::string shapeOf(const sites::Routine& routine)
{
    std::string shape =
        fmt::format("{}:{}:{}:", routine.location.file, routine.location.line, routine.name);
    for (const sites::Site& site : routine.sites)
        shape += static_cast<char>('a' + static_cast<int>(site.form));
    return shape;
}

} // namespace

std::vector<NumberedSite> SiteMap::add(const sites::Unit& unit)
{
    std::vector<NumberedSite> numbered;
    for (const sites::Routine& routine : unit.routines) {
        const auto [entry, isNew] =
            m_functionsByShape.try_emplace(shapeOf(routine), m_functions.size());
        if (isNew) {
            m_functions.push_back(
                {routine.name, routine.location, static_cast<SiteId>(m_sites.size())});
            for (const sites::Site& site : routine.sites)
                m_sites.push_back({site, entry->second});
        }
        MappedFunction& function = m_functions[entry->second];
        function.keys.insert(routine.key);
        SiteId id = function.body;
        for (const sites::Site& site : routine.sites)
            numbered.push_back({site, id++});
    }
    for (const sites::Node& node : unit.nodes) {
        std::vector<std::string>& uses = m_uses[node.key];
        uses.insert(uses.end(), node.uses.begin(), node.uses.end());
    }
    return numbered;
}

std::vector<bool> SiteMap::reachableFunctions(const std::vector<bool>& entered) const
{
    std::vector<std::string> pending{std::string(sites::entryKey)};
    for (std::size_t index = 0; index < m_functions.size(); ++index) {
        if (entered.at(index))
            std::ranges::copy(m_functions[index].keys, std::back_inserter(pending));
    }

    std::unordered_set<std::string> seen;
    while (!pending.empty()) {
        const std::string key = std::move(pending.back());
        pending.pop_back();
        const auto node = m_uses.find(key);
        if (seen.insert(key).second && node != m_uses.end())
            std::ranges::copy(node->second, std::back_inserter(pending));
    }

    std::vector<bool> reachable;
    for (const MappedFunction& function : m_functions)
        reachable.push_back(std::ranges::any_of(
            function.keys, [&](const std::string& key) { return seen.contains(key); }));
    return reachable;
}

} // namespace assay
