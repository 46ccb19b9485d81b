// The sites and the call graph of several translation units as one. A function that they share
// through a header is in it once.
#pragma once

#include "engine/control/site_reader.h"

#include <set>
#include <unordered_map>

namespace assay {

// A site's number in the map, which is also the number that its rewritten text reports.
using SiteId = std::uint32_t;

// A site as one unit's text has it.
struct NumberedSite {
    sites::Site site;
    SiteId id = 0;
};

struct MappedSite {
    sites::Site site;
    std::size_t function = 0; // in SiteMap::functions()
    bool watched = true;      // false: its rewrite did not compile
};

struct MappedFunction {
    std::string name;
    SourceLocation location;
    SiteId body = 0;
    std::set<std::string> keys; // a static function has one for each unit
};

class SiteMap {
public:
    std::vector<NumberedSite> add(const sites::Unit& unit);
    void stopWatching(SiteId id) { m_sites.at(id).watched = false; }

    const std::vector<MappedSite>& sites() const { return m_sites; }
    const std::vector<MappedFunction>& functions() const { return m_functions; }
    bool defines(const std::string& key) const { return m_uses.contains(key); }

    // For each function, whether the call graph leads to it from the harness, or from a function
    // that is known to have been `entered`.
    std::vector<bool> reachableFunctions(const std::vector<bool>& entered) const;

private:
    std::vector<MappedSite> m_sites;
    std::vector<MappedFunction> m_functions;
    std::unordered_map<std::string, std::size_t> m_functionsByShape;
    std::unordered_map<std::string, std::vector<std::string>> m_uses;
};

} // namespace assay
