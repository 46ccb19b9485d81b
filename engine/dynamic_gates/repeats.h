// Replays one input many times, over several processes. D5 and D6 both read the result.
#pragma once

#include "engine/run/command.h"
#include "model/certificate/fault.h"

#include <set>

namespace assay {

struct HarnessTrial;

struct Repeats {
    std::size_t inputBytes = 0;
    std::vector<Seconds> times; // of the replays that ended cleanly
    int faulted = 0;
    std::set<std::string> faultKinds;
    std::optional<Fault> harnessFault; // one of them that is the harness's own doing
    bool timedOut = false;
    int processes = 0;
};

// Runs them the first time that it is asked.
const Repeats& repeatsOf(HarnessTrial& trial);

} // namespace assay
