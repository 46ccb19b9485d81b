// Which objects are alive where in a plan, and so where more calls could go.
#pragma once

#include "engine/propose/composer.h"
#include "engine/propose/draft/draft.h"

namespace assay {

// Bytes that a call has written, for another to read.
struct Output {
    Data data;
    std::optional<Value> most; // a larger length is an error code
    std::string writer;        // its symbol
};

struct Spot {
    Site site;
    Position first;                  // ahead of the optional steps that are there already
    Position last;                   // behind them
    std::vector<LiveObject> objects; // the subject last
    bool isEarly = false;            // the plan has more to do with the subject
    bool isSettable = false;         // it is the caller's own struct, and just set up
    bool isOnWalk = false;
    bool isOwned = false; // and may be given away
    bool isReadOnly = false;
    std::optional<Output> output; // in place of an object
};

std::vector<Spot> spotsOf(const Catalogue& catalogue, const Plan& plan);

} // namespace assay
