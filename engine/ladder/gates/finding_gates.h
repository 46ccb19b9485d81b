// Gates F1 to F8, one a file. Those that run anything throw Error for what they cannot do.
#pragma once

#include "engine/ladder/finding_trial.h"
#include "engine/ladder/ladder.h"

namespace assay {

Verdict checkReproduction(FindingTrial& trial); // also sets its reproduction and time limit
Verdict checkMinimised(FindingTrial& trial);    // also sets its input
Verdict checkBlame(const FindingBlame& blame);
Verdict checkVariants(const FindingTrial& trial);
Verdict checkArtefact(const FindingTrial& trial);
Verdict verdictOnPlainRun(const FindingTrial& trial, bool faults, const Message& fix); // F5's
Verdict checkNovelty(const Finding& finding, const FindingContext& context);

// Of a judgement whose rung is set.
Verdict checkRung(const Finding& finding, const Judgement& judgement);
std::vector<Message> whatIsUnproved(const Finding& finding, const Judgement& judgement);
Verdict checkExclusions(const Judgement& judgement);

} // namespace assay
