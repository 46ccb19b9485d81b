// Adds, wraps and moves the steps that give a plan its shape. None nests deeper than a plan file
// may.
#pragma once

#include "engine/edit/edited.h"

namespace assay {

// Where a new step goes: after the selected step, or inside it if it is an empty container.
Position positionFor(const Plan& plan, const Place& selected);

Edited addLoop(Plan plan, const Position& at, int maxTurns = 16);
Edited addChoice(Plan plan, const Position& at, Condition when);
Edited addExit(Plan plan, const Position& at); // from the loop around it, or else the harness
Edited addAssign(Plan plan, const Position& at, Assign assign);
Edited addOptional(Plan plan, const Position& at);
Edited addAttempt(Plan plan, const Position& at);

// Each works on the selected part if that suits, or else on the last that does, or on a new one.
Edited addPut(Plan plan, const Position& at, const Place& selected);
Edited addAdvance(Plan plan, const Position& at, const Place& selected);

// The handles, and the size and pointer scratch.
std::vector<Value> putTargetsOf(const Plan& plan);

// A test to start a choice from: whether the selected resource, or the last one, was created.
Condition suggestedCondition(const Plan& plan, const Place& selected);

// Wraps the run of siblings from the first of `steps` to the last.
Edited wrapInLoop(Plan plan, const std::vector<std::string>& steps, int maxTurns = 16);
Edited wrapInChoice(Plan plan, const std::vector<std::string>& steps, Condition when);
Edited wrapInOptional(Plan plan, const std::vector<std::string>& steps);
Edited wrapInAttempt(Plan plan, const std::vector<std::string>& steps); // catching what they throw

// Puts the steps inside a loop, choice or attempt in its place.
Plan unwrap(Plan plan, const std::string& step);

// Past one sibling; at the end of a sequence, into the other arm or out of the parent.
Plan moveUp(Plan plan, const std::string& step);
Plan moveDown(Plan plan, const std::string& step);
Plan moveInto(Plan plan, const std::string& step); // the container before it, or else after it
Plan moveOut(Plan plan, const std::string& step);  // to just after its parent
Plan moveTo(Plan plan, const std::string& step, const Position& to);

} // namespace assay
