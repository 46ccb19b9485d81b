#include "engine/patch/comparison.h"

#include <algorithm>

namespace assay::patch {

const SeenFault* InputComparison::find(int group, Side side) const
{
    const auto found = std::ranges::find(faults[side], group, &SeenFault::group);
    return found == faults[side].end() ? nullptr : &*found;
}

const SeenFault* InputComparison::ending(Side side) const
{
    const auto found = std::ranges::find_if(faults[side], &SeenFault::endsRun);
    return found == faults[side].end() ? nullptr : &*found;
}

bool InputComparison::cures(int group) const
{
    return find(group, Side::Before) && !find(group, Side::After) && !ending(Side::After);
}

} // namespace assay::patch
