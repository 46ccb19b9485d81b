// Tries the rival readings of a move, after the static gates, until one runs clean.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

struct Move {
    std::vector<Graft> rivals;
    std::vector<Run> runs;
};

struct Vetted {
    std::optional<Graft> winner;
    Tryout tryout;                 // the winner's
    std::vector<Graft> untried;    // the rivals after it
    std::vector<Crash> crashes;    // to be recorded
    std::optional<Message> whyNot; // the first rival that could not be run at all
};

// On all workers.
std::vector<Vetted> vet(const State& state, std::vector<Move> moves);
Vetted vet(const State& state, Move move);

// The first violation that blocks, if any does.
const Violation* firstBlock(const GateResults& results);

} // namespace assay::search
