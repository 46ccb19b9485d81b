// The small changes that a plan is edited by. A violation carries its fix as a list of them.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

enum class Anchor { Before, After, EndOfPlan, EndOfFirstChild, EndOfSecondChild };

// A gap between steps. A step's first child is a loop's body or a choice's `then`.
struct Position {
    Anchor anchor = Anchor::EndOfPlan;
    std::string step;

    bool operator==(const Position&) const = default;
};

namespace edit {
struct InsertStep {
    Position at;
    Step step;
    bool operator==(const InsertStep&) const = default;
};
struct ReplaceStep { // the one with the same id
    Step step;
    bool operator==(const ReplaceStep&) const = default;
};
struct MoveStep {
    std::string step;
    Position to;
    bool operator==(const MoveStep&) const = default;
};
struct Declare { // adds it, or replaces the one with its id or key
    std::variant<Slice, Resource, Scratch, Function, RawBlock, Stub> item;
    bool operator==(const Declare&) const = default;
};
struct Remove {
    Place place;
    bool operator==(const Remove&) const = default;
};
struct SetKnobs {
    Knobs knobs;
    bool operator==(const SetKnobs&) const = default;
};
struct SetTarget {
    Target target;
    bool operator==(const SetTarget&) const = default;
};
} // namespace edit

using Edit = std::variant<edit::InsertStep, edit::ReplaceStep, edit::MoveStep, edit::Declare,
                          edit::Remove, edit::SetKnobs, edit::SetTarget>;

// An edit that names something no longer there, or moves a step into itself, changes nothing.
Plan applyEdits(Plan plan, const std::vector<Edit>& edits);

} // namespace assay
