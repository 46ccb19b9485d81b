// For stack and global buffers, which no allocator sees: the compiler's checks of array bounds, the
// C library's checked string functions, and stack canaries.
#include "engine/ladder/fault_sites.h"
#include "engine/ladder/oracles/second_oracles.h"
#include "engine/run/lines.h"
#include "engine/triage/frame_roles.h"

namespace assay {
namespace {

// The checks trap, so no sanitizer's runtime is linked.
Flavour checkedFlavour()
{
    return plainFlavour("-O1", {"-fstack-protector-all", "-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=3",
                                "-fsanitize=array-bounds,local-bounds",
                                "-fsanitize-trap=array-bounds,local-bounds"});
}

bool passesThrough(const OwnedFrames& stack, const std::string& function)
{
    return std::ranges::any_of(stack, [&](const OwnedFrame& each) {
        return bareName(each.frame) == bareName({function});
    });
}

// Traps of one function may be merged, so they are compared by function and not by line. A canary
// is checked only when the function that holds the buffer returns.
bool confirms(const CrashRecord& first, const SeenFault& seen)
{
    const CrashRecord& second = seen.crash;
    if (first.faultClass != FaultClass::Overflow || second.topFrame.empty())
        return false;
    if (contains(seen.errors, "*** stack smashing detected ***"))
        return passesThrough(first.allocatedBy, second.topFrame);
    const bool wasChecked = second.kind == "ILL" || second.kind == "TRAP" ||
                            contains(seen.errors, "*** buffer overflow detected ***");
    if (wasChecked)
        return isInSameFunction(first, second);
    return second.faultClass == FaultClass::WildAccess && isAtSameSite(first, second);
}

} // namespace

FindingTrial::Search askBoundsChecks(const FindingTrial& trial)
{
    return trial.seek(trial.rig.build(checkedFlavour(), trial.job), trial.inputs(),
                      [&](const SeenFault& seen) { return confirms(trial.finding.crash, seen); });
}

} // namespace assay
