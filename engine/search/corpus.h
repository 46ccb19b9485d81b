// Chooses among inputs, by the edges that a plan reaches with them.
#pragma once

#include "engine/search/state.h"

namespace assay::search {

struct Distilled {
    InputIds inputs;
    Edges edges;
    Seconds timeEach{};
};

// A few rich inputs, and then the shortest for each edge. None of them crashes the plan.
Distilled distil(const State& state, const Plan& plan, InputIds inputs);

// The least of a few usual limits at which the plan loses next to no edges on these inputs, and
// the plan's own if it needs no cut.
std::uint64_t maxLengthFor(const State& state, const Plan& plan, const InputIds& inputs);

// Adds to each harness's corpus what the library's own encoders write in the most fruitful round
// trips.
void addEncodedSeeds(State& state, const BuiltLibrary& library, const Backends& backends);

InputIds noLongerThan(const State& state, InputIds inputs, std::uint64_t maxLength);

} // namespace assay::search
