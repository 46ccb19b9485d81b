#include "engine/patch/gaps.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/patch.def"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::patch {
namespace {

using Listed = std::vector<std::string>;

void addList(std::vector<Message>& gaps, Sentence<1> sentence, const Listed& items)
{
    constexpr std::size_t mostNamed = 12;
    const std::size_t named = std::min(items.size(), mostNamed);
    const std::string list = fmt::format("{}", fmt::join(std::span(items).first(named), ", "));
    if (named > 0)
        gaps.push_back(sentence(named < items.size()
                                    ? text::patchAndMore(list, items.size() - named)
                                    : verbatim(list)));
}

void addCoverageGaps(std::vector<Message>& gaps, const CoveredRegion& covered)
{
    Listed lines;
    for (const SourceLocation& line : covered.linesNotRun)
        lines.push_back(fmt::format("{}:{}", line.file, line.line));
    Listed neverRun;
    Listed partlyRun;
    Listed unmeasured;
    for (const RegionFunction& function : covered.graph) {
        if (function.role == RegionRole::Caller)
            continue;
        if (!function.after)
            unmeasured.push_back(function.name);
        else if (function.after->run == 0)
            neverRun.push_back(function.name);
        else if (function.after->run < function.after->total)
            partlyRun.push_back(fmt::format("{} ({}/{})", function.name, function.after->run,
                                            function.after->total));
    }
    addList(gaps, text::patchGapLines, lines);
    addList(gaps, text::patchGapNeverRun, neverRun);
    addList(gaps, text::patchGapPartlyRun, partlyRun);
    addList(gaps, text::patchGapUnmeasured, unmeasured);
}

Listed entryPointsNotCalled(const Region& region, const std::deque<TriedHarness>& tried)
{
    Listed entries = region.entryPoints();
    for (const TriedHarness& each : tried) {
        if (!each.isOut())
            std::erase_if(entries, [&](const std::string& key) {
                return each.twin->candidate().plan.function(key) != nullptr;
            });
    }
    return entries;
}

} // namespace

std::vector<Message> gapsOf(const TestStand& stand, const CoveredRegion& covered,
                            const std::deque<TriedHarness>& tried, const PatchRequest& request)
{
    std::vector<Message> gaps;
    if (stand.reproducer &&
        std::ranges::count(stand.ledger.triggers(std::nullopt, SIZE_MAX), *stand.reproducer) == 0)
        gaps.push_back(text::patchGapReproducer());
    addCoverageGaps(gaps, covered);
    addList(gaps, text::patchGapEntryPoints, entryPointsNotCalled(stand.region, tried));
    if (const int leftOut = stand.region.functionsLeftOut(); leftOut > 0)
        gaps.push_back(text::patchGapRegionCut(leftOut, request.region.functions));

    int notRepeated = 0;
    for (const TriedHarness& each : tried)
        notRepeated += each.isOut() ? 0 : each.hunter->crashesNotRepeated();
    if (notRepeated > 0)
        gaps.push_back(text::patchGapNotRepeated(notRepeated));
    if (!isJvm(stand.library.target) && !usesSanitizer(stand.knobs, "undefined"))
        gaps.push_back(text::patchGapUndefined());
    gaps.push_back(text::patchGapInputs(stand.knobs.maxLength));
    return gaps;
}

} // namespace assay::patch
