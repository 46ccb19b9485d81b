#include "ui/jobs/stop_question.h"

#include "ui/session/jobs.h"
#include "ui/widgets/confirmation.h"

namespace assay::ui {

bool askToStopJobs(Jobs& jobs, QWidget* window, std::function<void()> stopped)
{
    QStringList running;
    for (const JobStatus& job : jobs.statuses()) {
        if (job.state == JobState::Running)
            running << job.title;
    }
    if (running.isEmpty())
        return false;
    askToConfirm(window,
                 {Jobs::tr("Work Is Under Way"),
                  Jobs::tr("Stop what is still running?\n\n%1").arg(running.join('\n')),
                  Jobs::tr("Finished results are kept."), Jobs::tr("Stop and Close"),
                  Jobs::tr("Keep Running")},
                 [&jobs, stopped = std::move(stopped)] {
                     jobs.cancelAll();
                     stopped();
                 });
    return true;
}

} // namespace assay::ui
