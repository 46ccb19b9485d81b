#include "model/patch/patch_check.h"

#include <algorithm>

namespace assay {

const CrashRecord& PatchFault::crash() const
{
    static const CrashRecord none;
    if (after && fate != FaultFate::Fixed)
        return *after;
    return before ? *before : none;
}

std::vector<PatchFault> PatchCheck::witnesses() const
{
    std::vector<PatchFault> found;
    std::ranges::copy_if(faults, std::back_inserter(found), &PatchFault::isWitness);
    return found;
}

} // namespace assay
