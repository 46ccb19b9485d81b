// Adds, wraps and moves the steps that give a plan its shape. None nests deeper than a plan file
// may.
#pragma once

#include "engine/edit/edited.h"

namespace assay {

// Where a new step goes: after the selected step, or inside it if it is an empty loop or choice.
Position positionFor(const Plan& plan, const Place& selected);

Edited addLoop(Plan plan, const Position& at, int maxTurns = 16);
Edited addChoice(Plan plan, const Position& at, Condition when);
Edited addExit(Plan plan, const Position& at); // from the loop around it, or else the harness
Edited addAssign(Plan plan, const Position& at, Assign assign);

// A test to start a choice from: whether the selected resource, or the last one, was created.
Condition suggestedCondition(const Plan& plan, const Place& selected);

// Wraps the run of siblings from the first of `steps` to the last.
Edited wrapInLoop(Plan plan, const std::vector<std::string>& steps, int maxTurns = 16);
Edited wrapInChoice(Plan plan, const std::vector<std::string>& steps, Condition when);

// Puts the steps inside a loop or choice in its place.
Plan unwrap(Plan plan, const std::string& step);

// Past one sibling; at the end of a sequence, into the other arm or out of the parent.
Plan moveUp(Plan plan, const std::string& step);
Plan moveDown(Plan plan, const std::string& step);
Plan moveInto(Plan plan, const std::string& step); // the loop or choice before it, or else after it
Plan moveOut(Plan plan, const std::string& step);  // to just after its parent
Plan moveTo(Plan plan, const std::string& step, const Position& to);

} // namespace assay
