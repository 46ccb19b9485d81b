#include "engine/campaign/trial_coverage.h"

#include "engine/coverage/tally.h"
#include "model/file/digest.h"

#include <fmt/format.h>
#include <ranges>

namespace assay {
namespace {

namespace fs = std::filesystem;

// Of a harness whose faults depend on what ran before, the last attempt stands.
constexpr int mostAttempts = 4;

// The meter's copies of the inputs are in a folder, and are left behind.
void copyCounts(const Path& from, const Path& to)
{
    fs::remove_all(to);
    makeFolder(to);
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(from, missing)) {
        if (entry.path().extension() == ".profraw" || entry.path().extension() == ".probes")
            writeFile(to / entry.path().filename(), readBytes(entry.path()));
    }
}

std::uint64_t hashOf(const std::string& text)
{
    return std::stoull(sha256(text).substr(0, 16), nullptr, 16);
}

} // namespace

void TrialCoverage::add(std::vector<Path> inputs)
{
    if (const BlockMeter* meter = m_rig.blockMeter(); meter != nullptr && !inputs.empty()) {
        const BlockReach reach = meter->reachOf(inputs, {});
        m_leftOut += reach.cutShort;
        (m_blocks ? *m_blocks : m_blocks.emplace(meter->modules())).add(reach.blocks);
        return;
    }
    for (int attempt = 1; !inputs.empty(); ++attempt) {
        copyCounts(m_scratch / "sum", m_scratch / "attempt");
        const std::vector<std::size_t> cutShort = m_rig.replay(inputs, m_scratch / "attempt");
        m_leftOut += std::ssize(cutShort);
        if (cutShort.empty() || attempt == mostAttempts) {
            copyCounts(m_scratch / "attempt", m_scratch / "sum");
            m_isStale = true;
            return;
        }
        for (const std::size_t index : std::views::reverse(cutShort))
            inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void TrialCoverage::tally()
{
    if (m_isStale)
        m_counts = m_rig.countsIn(m_scratch / "sum");
    m_isStale = false;
}

std::optional<CoverageCounts> TrialCoverage::countedFrom(std::uint64_t least) const
{
    if (m_counts.functions.empty())
        return std::nullopt;
    const auto one = [&](std::uint64_t count) { return count >= least ? 1 : 0; };
    CoverageCounts sum;
    for (const CountedFunction& function : m_counts.functions) {
        sum.functions += one(function.calls);
        for (const CountedRegion& region : function.regions)
            sum.regions += one(region.count);
        for (const CountedBranch& branch : function.branches)
            sum.branches +=
                one(branch.timesTrue) + (branch.ways == Ways::One ? 0 : one(branch.timesFalse));
    }
    for (const auto& [file, lines] : m_counts.lines) {
        for (const auto& [line, count] : lines)
            sum.lines += one(count);
    }
    return sum;
}

std::optional<CoverageCounts> TrialCoverage::covered() const
{
    return m_blocks ? m_blocks->covered() : countedFrom(1);
}

std::optional<CoverageCounts> TrialCoverage::totals() const
{
    return m_blocks ? m_blocks->totals() : countedFrom(0);
}

BranchSet TrialCoverage::branches() const
{
    if (m_blocks)
        return m_blocks->branches();
    BranchSet taken;
    std::map<std::string, int> met; // the branches of a macro all have the place of its use
    for (const CountedFunction& function : m_counts.functions) {
        const std::string file = Path(function.file).filename();
        for (const CountedBranch& branch : function.branches) {
            const std::string place =
                fmt::format("{}:{}:{}", file, branch.start.line, branch.start.column);
            const int ordinal = met[place]++;
            if (branch.timesTrue > 0)
                taken.push_back(hashOf(fmt::format("{}#{} true", place, ordinal)));
            if (branch.timesFalse > 0)
                taken.push_back(hashOf(fmt::format("{}#{} false", place, ordinal)));
        }
    }
    std::ranges::sort(taken);
    return taken;
}

std::vector<CoveredFile> TrialCoverage::files() const
{
    std::vector<CoveredFile> files;
    for (const FileCoverage& measured : filesOf(m_counts))
        files.emplace_back(m_rig.sourceAt(measured.path)).lines = measured.lines;
    return files;
}

} // namespace assay
