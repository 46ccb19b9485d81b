// Runs git so that nothing of the user's runs with it.
#pragma once

#include "engine/run/command.h"
#include "model/message/error.h"

#include <stop_token>

namespace assay {

bool hasGit();

// Throws Error(CannotRun) if git is missing.
Command gitCommand(const Path& folder, const std::vector<std::string>& words);

// Throws Error(BadInput) with `failure` if it fails.
std::string outputOfGit(const Command& command, const Message& failure,
                        const std::stop_token& stop);

} // namespace assay
