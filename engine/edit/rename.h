// Renames a part of a plan together with every reference to it.
#pragma once

#include "engine/edit/edited.h"
#include "model/message/message.h"

namespace assay {

// Why `place` cannot take this id: it is no C identifier, or is in use.
std::optional<Message> objectionToName(const Plan& plan, const Place& place, const std::string& id);

// Changes nothing if there is an objection. The place of the whole plan renames the plan.
Edited renamePlace(Plan plan, const Place& place, const std::string& id);

} // namespace assay
