// Finds where a step stands in a plan's tree.
#pragma once

#include "model/plan/edit.h"

namespace assay {

// A step of a sequence, or the gap before it. It is good until the tree changes.
struct StepSlot {
    Sequence* sequence = nullptr;
    std::size_t index = 0;

    Sequence::iterator at() const { return sequence->begin() + static_cast<std::ptrdiff_t>(index); }
};

std::optional<StepSlot> slotOf(Sequence& body, std::string_view step);
std::optional<StepSlot> slotOf(Sequence& body, const Position& gap);

// The loops and choices around a step and then the step, outermost first; empty if it is not there.
std::vector<const Step*> pathTo(const Sequence& body, std::string_view step);

// Null if no loop is around the step.
const Step* loopAround(const Sequence& body, std::string_view step);

// How many loops and choices stand inside one another.
int nestingOf(const Sequence& body);

} // namespace assay
