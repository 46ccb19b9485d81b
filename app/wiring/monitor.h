// Opens the workbench on a minimisation that the command is running.
#pragma once

#include "backends/process/viewer.h"
#include "model/message/message.h"

#include <memory>

namespace assay {

bool hasDisplay();

// Null if it cannot, after saying why.
std::unique_ptr<Viewer> openMonitor(const std::function<void(const Message&)>& sayWhyNot);

} // namespace assay
