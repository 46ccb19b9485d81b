// The two kinds of replay session, and what they share.
#pragma once

#include "engine/run/replayer.h"

namespace assay {

std::unique_ptr<ReplaySession> openForkServer(const ReplayTarget& target);
std::unique_ptr<ReplaySession> openProgram(const ReplayTarget& target);

// The program with its detectors' environment, and a backstop on memory.
Command replayCommand(const ReplayTarget& target, const Path& folder);

// Reads the reports in `errors`. If the run did not end well and none of them says why, it adds
// one.
void addReports(Replayed& run, bool endedWell, const Command& command);

} // namespace assay
