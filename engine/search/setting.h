// What a search is given.
#pragma once

#include "engine/api/library.h"
#include "engine/run/command.h"

namespace assay::search {

struct Setting {
    const Library& library;
    Knobs knobs; // of every plan, but that a harness may get a smaller maxLength
    std::vector<std::string> platforms;
    std::vector<std::string> validInputs;
    std::vector<std::string> minedInputs; // guesses at the format
    std::function<std::string(const Plan&)> dictionaryFor;
    std::uint64_t seed = 0;
    int workers = 1;
    int mostCampaigns = 0;         // openings that are fuzzed on their own
    std::size_t mostHarnesses = 4; // each takes an equal share of the user's fuzzing time

    // Sizes the campaigns. It is not the time that is left, which would differ from run to run.
    Seconds effort{};
};

} // namespace assay::search
