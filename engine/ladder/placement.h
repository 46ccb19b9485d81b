// Puts a finding on the highest rung whose evidence holds. Each rung needs the one below, except
// that the finding of a Jazzer detector goes from rung 2 to rung 5.
#pragma once

#include "model/finding/finding.h"

namespace assay {

// The evidence in `judgement`, with its rung, F7, F8 and what is unproved worked out afresh. It is
// pure, so a finding can be placed again whenever its evidence changes.
Judgement placed(const Finding& finding, Judgement judgement);

// The oracle that saw the same fault, other than the one that found it. Null if there is none.
const SecondOpinion* confirmationOf(const CrashRecord& crash, const Judgement& judgement);
bool isConfirmedOnlyByDiscoverer(const CrashRecord& crash, const Judgement& judgement);

} // namespace assay
