// Declares each variable as late, and in as small a scope, as its uses allow.
#pragma once

#include "backends/emitters/source/statement.h"

#include <optional>

namespace assay::source {

struct Local {
    std::string name;
    std::string declaration; // `char *name`
    std::string zero;        // its initialiser, unless it is first stored to; may be empty
    std::optional<Place> place;
    Block setup;       // gives it its starting value
    bool lent = false; // the library gets its address, and may keep it until the last call
};

// Puts a variable's setup before its first use, where that runs only once.
void placeSetup(Block& function, const Local& local);

// Does nothing if the function does not mention it.
void declare(Block& function, const Local& local);

} // namespace assay::source
