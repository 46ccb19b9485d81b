// A part of a plan: what a violation points at, and what the workbench selects.
#pragma once

#include "model/spelling.h"

#include <compare>

namespace assay {

enum class PlaceKind { Plan, Step, Slice, Resource, Scratch, Function, RawBlock, Stub };
constexpr auto wordsOf(PlaceKind)
{
    return words("plan", "step", "slice", "resource", "scratch", "function", "raw_block", "stub");
}

struct Place {
    PlaceKind kind = PlaceKind::Plan;
    std::string id;
    std::string parameter; // narrows a call to one argument, which is an edge of the graph

    auto operator<=>(const Place&) const = default;
};

} // namespace assay
