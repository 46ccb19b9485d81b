#include "engine/coverage/untaken_arms.h"

#include "engine/ordering.h"

#include <ranges>

namespace assay {
namespace {

using Regions = std::vector<CountedRegion>;
using Branches = std::vector<CountedBranch>;

bool holds(const CountedRegion& region, TextPoint point)
{
    return region.start <= point && point < region.end;
}

// One region for each use of a macro, which is executed if any part of it is.
Regions withMacrosWhole(const Regions& regions)
{
    Regions whole;
    std::map<TextPoint, CountedRegion> uses;
    for (const CountedRegion& region : regions) {
        if (!region.inMacro) {
            whole.push_back(region);
            continue;
        }
        CountedRegion& use = uses.emplace(region.start, region).first->second;
        use.count = std::max(use.count, region.count);
    }
    for (const auto& [start, use] : uses)
        whole.push_back(use);
    return whole;
}

// `regions` are in order, an outer one before those inside it.
Regions outermostUnexecuted(const Regions& regions)
{
    Regions found;
    for (const CountedRegion& region : regions) {
        const bool isInside = !found.empty() && region.end <= found.back().end;
        if (region.count == 0 && !isInside)
            found.push_back(region);
    }
    return found;
}

// Only a label's region starts where a branch does and is not executed with it.
const CountedBranch* labelOf(const CountedRegion& missed, const Branches& oneWay)
{
    const auto label = std::ranges::find(oneWay, missed.start, &CountedBranch::start);
    return label != oneWay.end() && label->timesTrue == 0 ? &*label : nullptr;
}

// The nearest branch before it, passing over those in arms that have ended: `else` belongs to its
// `if`, and not to a branch in the `then`. Failing that it is an untaken way out of such an arm.
const CountedBranch* gatekeeperOf(const CountedRegion& missed, const Regions& regions,
                                  const Branches& oneWay)
{
    TextPoint lastEntered;
    Regions endedArms;
    for (const CountedRegion& region : regions) {
        if (region.isArm && region.count > 0 && holds(region, missed.start))
            lastEntered = std::max(lastEntered, region.start);
        else if (region.isArm && region.end <= missed.start && region.start >= lastEntered)
            endedArms.push_back(region);
    }
    const CountedBranch* nearest = nullptr;
    for (const CountedBranch& branch : oneWay | std::views::reverse) {
        if (branch.end > missed.start || branch.start < lastEntered)
            continue;
        const auto encloses = [&](const CountedRegion& arm) { return holds(arm, branch.start); };
        if (std::ranges::none_of(endedArms, encloses))
            return &branch;
        nearest = nearest ? nearest : &branch;
    }
    return nearest;
}

} // namespace

bool wentOneWay(const CountedBranch& branch)
{
    return branch.ways != Ways::One && (branch.timesTrue == 0) != (branch.timesFalse == 0);
}

std::vector<UntakenArm> untakenArmsOf(const CountedFunction& function)
{
    Regions regions = withMacrosWhole(function.regions);
    sortStably(regions, [](const CountedRegion& region) {
        return std::tuple(region.start, -region.end.line, -region.end.column);
    });
    Branches oneWay;
    std::ranges::copy_if(function.branches, std::back_inserter(oneWay), wentOneWay);
    sortStably(oneWay, [](const CountedBranch& branch) { return branch.start; });

    std::map<const CountedBranch*, UntakenArm> arms;
    for (const CountedRegion& missed : outermostUnexecuted(regions)) {
        const CountedBranch* label = labelOf(missed, oneWay);
        const CountedBranch* branch = label ? label : gatekeeperOf(missed, regions, oneWay);
        if (branch == nullptr)
            continue;
        UntakenArm& arm = arms.emplace(branch, UntakenArm{*branch, label != nullptr}).first->second;
        arm.regions.push_back(missed);
    }
    std::vector<UntakenArm> found;
    found.reserve(arms.size());
    for (auto& [branch, arm] : arms)
        found.push_back(std::move(arm));
    return found;
}

} // namespace assay
