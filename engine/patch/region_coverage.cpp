#include "engine/patch/region_coverage.h"

#include "engine/run/lines.h"
#include "engine/search/bench.h"
#include "model/append.h"

#include <algorithm>

namespace assay::patch {
namespace {

constexpr std::size_t triggersCounted = 6; // each may end the process
constexpr std::size_t inputsCounted = 1000;

LinesRun linesRunIn(const CountedFunction& function, const Counts& counts)
{
    LinesRun lines;
    const auto file = counts.lines.find(function.file);
    if (file == counts.lines.end())
        return lines;
    for (auto line = file->second.lower_bound(function.start.line);
         line != file->second.end() && line->first <= function.end.line; ++line) {
        ++lines.total;
        lines.run += line->second > 0 ? 1 : 0;
    }
    return lines;
}

bool callsOnAddedLine(const CountedFunction& caller, const std::string& name,
                      const ChangedFile& change)
{
    return std::ranges::any_of(change.hunks, [&](const Hunk& hunk) {
        return std::ranges::any_of(hunk.lines, [&](const DiffLine& line) {
            return line.change == LineChange::Added && line.after > caller.start.line &&
                   line.after <= caller.end.line && contains(line.text, shortName(name) + "(");
        });
    });
}

void colour(std::vector<RegionFunction>& graph, const Region& region, const Counts& counts,
            Side side)
{
    std::map<int, const CountedFunction*> counted;
    for (const CountedFunction& function : counts.functions) {
        std::optional<int> node =
            region.nodeOf({function.name, {{function.file, function.start.line}}}, side);
        const ChangedFile* change = side == Side::After ? region.changeTo(function.file) : nullptr;
        if (!node && change && change->adds(function.start.line) && !region.knows(function.name)) {
            node = static_cast<int>(graph.size());
            graph.push_back({.name = withoutFileName(function.name, function.file),
                             .location = {change->after, function.start.line},
                             .isAdded = true});
        }
        if (!node)
            continue;
        (side == Side::Before ? graph[*node].before : graph[*node].after) =
            linesRunIn(function, counts);
        counted[*node] = &function;
    }
    for (int added = static_cast<int>(region.graph().size()); added < std::ssize(graph); ++added) {
        for (const auto& [node, function] : counted) {
            const ChangedFile* change = region.changeTo(function->file);
            if (change && callsOnAddedLine(*function, graph[added].name, *change))
                graph[node].callees.push_back(added);
        }
    }
}

std::vector<SourceLocation> addedLinesNotRun(const Region& region, const Counts& counts)
{
    std::vector<SourceLocation> missed;
    for (const auto& [file, lines] : counts.lines) {
        const ChangedFile* change = region.changeTo(file);
        for (const auto& [line, count] : change ? lines : LineCounts()) {
            if (count == 0 && change->adds(line))
                missed.push_back({change->after, line});
        }
    }
    return missed;
}

} // namespace

RegionCoverage::RegionCoverage(const TestStand& stand, int workers)
    : m_stand(stand), m_workers(workers)
{
}

void RegionCoverage::add(const TriedHarness& tried, Side side, const std::stop_token& stop)
{
    const CoverageMeter& meter = *m_stand.backends.coverageMeter;
    const BuiltLibrary& built = library(side, stop);
    std::unique_lock lock(m_mutex);
    const std::string name = "coverage-" + std::to_string(++m_folders);
    lock.unlock();

    std::vector<std::string> inputs = search::spread(tried.hunter->harmless(side), inputsCounted);
    const bool theyHang = std::ranges::count(m_stand.ledger.targets(), FaultClass::Timeout,
                                             &CrashRecord::faultClass) > 0;
    append(inputs, m_stand.ledger.triggers(tried.twin->attempt(), theyHang ? 1 : triggersCounted));
    for (const LedgerRow& row : m_stand.ledger.rows()) {
        if (row.example.attempt == tried.twin->attempt() && !row.ruling.isTarget)
            inputs.push_back(row.example.input);
    }
    const Path folder = m_stand.scratch / name;
    std::vector<Path> files;
    for (const std::string& input : inputs) {
        Job{stop}.throwIfCancelled();
        writeFile(files.emplace_back(folder / std::to_string(files.size())), input);
    }
    if (files.empty())
        return;

    const Program program = tried.twin->build(built, meter.driver(built), name, stop);
    Replay replay = meter.replay(*m_stand.backends.device, program, files, folder / "run",
                                 Seconds(secondsForInput), stop);
    lock.lock();
    m_replays[side].push_back(std::move(replay));
}

CoveredRegion RegionCoverage::read(const std::stop_token& stop)
{
    CoveredRegion covered{m_stand.region.graph()};
    for (const Side side : bothSides) {
        if (m_replays[side].empty())
            continue;
        const Counts counts =
            m_stand.backends.coverageMeter->read(library(side, stop), m_replays[side], stop);
        colour(covered.graph, m_stand.region, counts, side);
        if (side == Side::After)
            covered.linesNotRun = addedLinesNotRun(m_stand.region, counts);
    }
    return covered;
}

// Unoptimised and with no sanitizer, it costs a small part of what the first build did.
const BuiltLibrary& RegionCoverage::library(Side side, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    std::optional<BuiltLibrary>& built = m_libraries[side];
    if (built)
        return *built;
    const BuiltLibrary& fuzzed = *m_stand.built[side];
    return built.emplace(m_stand.backends.toolchain->buildLibrary(
        fuzzed.target, {.optimisation = "-O0", .countsEdges = false, .countsRegions = true},
        fuzzed.cacheFolder, m_workers, Job{stop}));
}

} // namespace assay::patch
