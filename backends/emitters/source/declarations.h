// Declares each variable as late, and in as small a scope, as its uses allow.
#pragma once

#include "backends/emitters/source/statement.h"

#include <optional>

namespace assay::source {

// When a variable's setup runs.
enum class Timing {
    Once,
    Anytime,  // it always gives the same value, and so may be repeated
    FirstUse, // it is costly, and makes the variable non-zero
};

struct Local {
    std::string name;
    std::string declaration; // `char *name`; empty if a statement declares it
    std::string zero;        // its initialiser, unless it is first stored to; may be empty
    std::optional<Place> place;
    Block setup;       // gives it its starting value
    bool lent = false; // the library gets its address, and may keep it until the last call
    Timing timing = Timing::Once;
};

// Puts a variable's setup before its first use, as late as its timing allows.
void placeSetup(Block& function, const Local& local);

// Does nothing if the function does not mention it.
void declare(Block& function, const Local& local);

} // namespace assay::source
