// Carries steps between plans as text, with the declarations that they need.
#pragma once

#include "engine/edit/edited.h"

namespace assay {

// The text is itself a plan file.
std::string copySteps(const Plan& plan, const std::vector<std::string>& steps);

// Steps, the resources that they bind and the pieces that they advance get fresh ids, and draws get
// salts that the plan lacks. Other variables are shared with the plan where it has the same ones.
// `made` is the first pasted step. Throws Error if the text is no plan.
Edited pasteSteps(Plan plan, std::string_view text, const Position& at);

// Pastes a copy after the last of them.
Edited duplicateSteps(Plan plan, const std::vector<std::string>& steps);

} // namespace assay
