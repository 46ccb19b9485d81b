// Which of the region's lines the harnesses run, on each side. Several threads may add at once.
#pragma once

#include "engine/coverage/coverage_meter.h"
#include "engine/patch/attempts.h"

namespace assay::patch {

struct CoveredRegion {
    std::vector<RegionFunction> graph;       // with the functions that the patch adds
    std::vector<SourceLocation> linesNotRun; // of the patch's own, in the patched files
};

class RegionCoverage {
public:
    RegionCoverage(const TestStand& stand, int workers);

    // Replays its corpus and triggers. Throws Error if a tool is missing.
    void add(const TriedHarness& tried, Side side, const std::stop_token& stop);

    // Of all that was added. A side to which nothing was added is not measured.
    CoveredRegion read(const std::stop_token& stop);

private:
    const BuiltLibrary& library(Side side, const std::stop_token& stop);

    const TestStand& m_stand;
    int m_workers;
    std::mutex m_mutex;
    Sided<std::optional<BuiltLibrary>> m_libraries;
    Sided<std::vector<Replay>> m_replays;
    int m_folders = 0;
};

} // namespace assay::patch
