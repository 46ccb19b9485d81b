// A search tries inputs under draws that are not their own. An emitted harness has no such way, so
// a crash is of use to the user only with an input whose own draws lead to it.
#pragma once

#include "engine/search/bench.h"

namespace assay::search {

// The input itself if it will do, or else one of at most `tries` near copies of it.
std::optional<std::string> findWitness(const Bench& bench, const Plan& plan, const Mishap& mishap,
                                       std::size_t tries, const std::stop_token& stop);

} // namespace assay::search
