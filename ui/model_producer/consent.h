// Nothing goes to a model until the user has read it, and agreed.
#pragma once

#include "engine/model_producer/model_settings.h"
#include "ui/session/jobs.h"

class QWidget;

namespace assay::ui {

class Session;

using ModelJob = std::function<JobSpec(const ModelSettings&)>;

// The job runs as far as its first request, which a dialog then shows. If the user agrees, it is
// started again and may send. `started` is told of each start.
void startWithConsent(Session& session, QWidget* parent, ModelSettings settings,
                      const ModelJob& jobFor, const std::function<void(JobId)>& started);

} // namespace assay::ui
