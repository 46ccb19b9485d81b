// The first phase of a search: which ways into the library work.
#pragma once

#include "engine/search/vetting.h"

namespace assay::search {

// An opening that ran clean.
struct Contender {
    Graft graft;
    std::vector<Graft> untried; // its rivals, should it fail later
    Edges edges;
    int campaigns = 0;
    int lastGrowth = 0; // edges that its last campaign added to all that any had

    // What its edges count for. Extensions soon give a short opening what a long or lifted one has,
    // and leave it quicker.
    double merit() const;
};

// The composer's and the lifted ones, the heaviest first.
std::vector<Rivals<Graft>> openingsOf(const Setting& setting, const Composer& composer);

std::vector<Contender> probeOpenings(State& state, std::vector<Rivals<Graft>> openings,
                                     const Deadline& deadline);

// Valid, written, mined and trivial inputs, and what the library's tests give to its entry.
InputIds seedsFor(const State& state, const Graft& graft, std::size_t ofEach);
Move probeOf(const State& state, Rivals<Graft> rivals);

} // namespace assay::search
