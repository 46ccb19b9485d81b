// Chooses the defects to plant, and says what each is.
#pragma once

#include "engine/control/control_program.h"

namespace assay {

// A place in the order that a seed gives to things, the same on every machine.
std::uint64_t seededRank(std::uint64_t seed, std::uint64_t thing);

// Up to 24, from the sites that are `eligible`, with the kinds of flaw taking turns. Whether one
// site comes before another depends on the seed alone.
std::vector<Mutant> chooseMutants(const SiteMap& map, const std::vector<bool>& eligible,
                                  bool blatant, std::uint64_t seed);

// "the bound `<` weakened by 1"
Message describe(const Mutant& mutant, const SiteMap& map);

} // namespace assay
