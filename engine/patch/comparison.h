// What one input does on each side of a patch.
#pragma once

#include "engine/patch/region.h"

namespace assay::patch {

// How much a fault says by itself. Real code is full of the lesser ones, so they count only where
// the patch is seen to be about them.
enum class Gravity {
    Blamed,   // a plan that Assay made may have broken a contract
    Lesser,   // a leak, undefined behaviour that the run survives, or an end of time or memory
    Doubtful, // a crash that a number or a call of Assay's choosing may explain
    Grave,
};

struct SeenFault {
    CrashRecord crash;
    Bearing bearing = Bearing::Outside;
    Gravity gravity = Gravity::Grave;
    bool endsRun = true;               // before the harness has returned
    bool isRefusal = false;            // an exception by which Java code turns an input away
    std::optional<Message> conviction; // why gate D9 would lay it on the harness
    int group = 0;                     // of the faults that are the same, on either side
};

struct InputComparison {
    int attempt = 0;
    std::string input;
    Sided<std::vector<SeenFault>> faults;
    bool isReproducer = false;
    bool isOfUsersHarness = false;
    bool isMinimised = false;

    const SeenFault* find(int group, Side side) const;
    const SeenFault* ending(Side side) const; // null if the harness returned

    // The unpatched code has that fault, and the patched code runs to the end without it.
    bool cures(int group) const;
};

} // namespace assay::patch
