// A short run of the fuzzer that goes on after a crash, for the time that is left.
#pragma once

#include "engine/dynamic_gates/edges.h"
#include "engine/run/command.h"
#include "model/certificate/certificate.h"

namespace assay {

struct HarnessTrial;

struct Campaign {
    CampaignFigures figures;
    EdgeSet edges;
    std::vector<std::string> corpus;
    std::vector<std::string> crashingInputs; // but not those that ran out of time or memory
    int crashes = 0;
    bool stalled = false; // on an input that had to be cut short
    bool gaveUp = false;  // crashes used up its restarts, with time left
};

// What was asked for, or what the deadline has room for; 0 if it has none.
Seconds campaignTimeOf(const HarnessTrial& trial);

// Its faults go into the trial's log.
Campaign runCampaign(HarnessTrial& trial);

} // namespace assay
