#include "engine/ladder/fault_sites.h"

#include "engine/triage/frame_roles.h"

#include <algorithm>

namespace assay {
namespace {

std::vector<Frame> innermost(const OwnedFrames& stack, std::size_t depth)
{
    std::vector<Frame> frames;
    for (const OwnedFrame& each : stack) {
        if (each.owner != Owner::Runtime && frames.size() < depth)
            frames.push_back(each.frame);
    }
    return frames;
}

// An optimiser leaves some instructions with no line.
bool isSamePlace(const Frame& one, const Frame& other)
{
    const int line = one.location ? one.location->line : 0;
    const int otherLine = other.location ? other.location->line : 0;
    return bareName(one) == bareName(other) && (line == otherLine || line == 0 || otherLine == 0);
}

} // namespace

bool violatesMemorySafety(FaultClass faultClass)
{
    using enum FaultClass;
    constexpr std::array unsafe{Overflow, UseAfterFree, DoubleFree,
                                BadFree,  WildAccess,   Uninitialised};
    return std::ranges::count(unsafe, faultClass) > 0;
}

bool isWildJump(const CrashRecord& crash)
{
    return crash.faultClass == FaultClass::WildAccess && crash.access.address &&
           crash.access.kind == AccessKind::Execute;
}

bool isAtSameSite(const CrashRecord& one, const CrashRecord& other, std::size_t depth)
{
    const std::vector<Frame> frames = innermost(one.stack, depth);
    return !frames.empty() &&
           std::ranges::equal(frames, innermost(other.stack, depth), isSamePlace);
}

bool isInSameFunction(const CrashRecord& one, const CrashRecord& other)
{
    return !one.topFrame.empty() && bareName({one.topFrame}) == bareName({other.topFrame});
}

const OwnedFrame* ownFrameOf(const OwnedFrames& stack)
{
    const auto found = std::ranges::find_if(
        stack, [](const OwnedFrame& each) { return each.owner != Owner::Runtime; });
    return found == stack.end() ? nullptr : &*found;
}

} // namespace assay
