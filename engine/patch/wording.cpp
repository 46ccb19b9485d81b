#include "engine/patch/wording.h"

#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/patch.def"

namespace assay {

Message describe(FaultFate fate)
{
    constexpr std::array sentences{text::patchFateFixed, text::patchFateSurvives,
                                   text::patchFateChanged, text::patchFateIntroduced,
                                   text::patchFateUnrelated};
    return sentences.at(static_cast<std::size_t>(fate))();
}

Message describe(AttemptOutcome outcome)
{
    constexpr std::array sentences{text::patchAccepted, text::patchBlocked, text::patchDoesNotBuild,
                                   text::patchDidNotTrigger};
    return sentences.at(static_cast<std::size_t>(outcome))();
}

Message describeCrash(const std::optional<CrashRecord>& crash)
{
    if (!crash)
        return text::patchRunsClean();
    return crash->topFrame.empty() ? verbatim(crash->kind)
                                   : text::faultInFunction(crash->kind, crash->topFrame);
}

} // namespace assay
