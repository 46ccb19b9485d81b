// The functions that a patch touches, those that they can call, and the ways there from the API.
#pragma once

#include "engine/patch/outline.h"
#include "engine/patch/patch_request.h"
#include "engine/patch/sides.h"
#include "model/patch/patch_check.h"

namespace assay::patch {

// Where a fault lies.
enum class Bearing {
    Outside,
    Under, // further down than the region goes, in a call from a touched function
    Inside,
};

class Region {
public:
    Region(Outline outline, Diff diff, const std::vector<int>& touched, RegionLimits limits);

    const Diff& diff() const { return m_diff; }
    const std::vector<RegionFunction>& graph() const { return m_graph; }
    int functionsLeftOut() const { return m_leftOut; } // within its depth, but over its size

    // The keys of the public functions that lead there, the nearest to the patch first.
    const std::vector<std::string>& entryPoints() const { return m_entryPoints; }

    // Positions in the graph, of the functions of the region that a call can lead to.
    const std::vector<int>& nodesBehind(const std::string& function) const;
    bool leadsToPatch(const std::string& function) const; // to a touched one

    // Its position in the graph. A caller of the region may have one too.
    std::optional<int> nodeOf(const Frame& frame, Side side) const;

    bool knows(const std::string& function) const; // the unpatched library has one of that name

    // The patch's change to that file of the patched tree; null if there is none.
    const ChangedFile* changeTo(std::string_view file) const;

    Bearing bearingOf(const CrashRecord& crash, Side side) const;

private:
    using Callers = std::vector<std::vector<int>>; // by function

    void add(int function, RegionRole role, int depth);
    void addCallees(const std::vector<int>& touched, RegionLimits limits);
    void addCallers(const Callers& callers);
    void findWaysIn(const Callers& callers);
    std::optional<int> nodeOf(int function) const;
    RegionRole roleOf(const Frame& frame, Side side) const; // Caller for any outside it

    Outline m_outline;
    Diff m_diff;
    std::vector<RegionFunction> m_graph;
    std::map<int, int> m_nodes; // by function
    std::multimap<std::string, int> m_byShortName;
    std::vector<std::string> m_entryPoints;
    std::map<std::string, std::vector<int>> m_nodesBehind;
    int m_leftOut = 0;
};

} // namespace assay::patch
