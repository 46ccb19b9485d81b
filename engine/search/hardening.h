// Runs each harness as a whole, hard and long, until it has no crash of its own making.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

// Leaves every harness past the static gates, and with its odds set.
void harden(State& state, const Deadline& deadline);

// Removes grafts until the static gates pass the harness, and sets its odds.
void settle(State& state, std::size_t harness);

} // namespace assay::search
