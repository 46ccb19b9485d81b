// Sorts openings into a few harnesses. One whose inputs are a language of their own leads a
// harness; any other joins the harness whose corpus serves it best.
#pragma once

#include "engine/search/openings.h"

namespace assay::search {

// How an opening fares on the corpus of the harness that suits it best.
struct Fit {
    std::size_t harness = 0;
    Tryout tryout;
};

struct Applicant {
    Contender contender;
    Fit fit;
};

// Adds the major openings to the forest, and returns the others. Most of what those do is better
// done by an extension, on the objects that the main path has made.
std::vector<Applicant> groupIntoHarnesses(State& state, std::vector<Contender> contenders);

void joinThoseThatAdd(State& state, std::vector<Applicant> applicants);

} // namespace assay::search
