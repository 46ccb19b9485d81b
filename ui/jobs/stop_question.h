// Keeps a slip of the hand from ending a long run.
#pragma once

#include <functional>

class QWidget;

namespace assay::ui {

class Jobs;

// If any job is running, asks whether to stop them all, and on a yes does so and calls `stopped`.
// Returns false, having done nothing, if there is none to ask about.
bool askToStopJobs(Jobs& jobs, QWidget* window, std::function<void()> stopped);

} // namespace assay::ui
