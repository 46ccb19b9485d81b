// The long work of this window, running and finished. Each job has a thread of its own.
#pragma once

#include "engine/jobs/job.h"

#include <QObject>
#include <QString>

#include <map>
#include <thread>

namespace assay::ui {

using JobId = int;

enum class JobState { Running, Cancelling, Finished, Failed, Cancelled };

struct JobSpec {
    QString title;
    std::vector<std::vector<std::string>> commands; // the `assay` commands that would do the same

    // Runs on the job's thread, so it must own what it uses. Returns a line on what came of it.
    std::function<QString(const Job&)> work;
};

struct JobStatus {
    JobId id = 0;
    QString title;
    QString command; // as shell text
    JobState state = JobState::Running;
    QString stage; // what it is doing, and at the end what came of it
    std::optional<double> fraction;
    std::optional<Error> error;

    bool active() const { return state == JobState::Running || state == JobState::Cancelling; }
};

class Jobs : public QObject {
    Q_OBJECT

public:
    ~Jobs() override; // cancels them all, and waits

    JobId start(JobSpec spec);
    void cancel(JobId id);
    void cancelAll();

    const JobStatus& status(JobId id) const { return m_statuses.at(static_cast<std::size_t>(id)); }
    const std::vector<JobStatus>& statuses() const { return m_statuses; } // oldest first
    int activeCount() const;

Q_SIGNALS:
    void started(assay::ui::JobId id);
    void changed(assay::ui::JobId id);
    void ended(assay::ui::JobId id);
    void progressed(assay::ui::JobId id, const assay::Progress& progress);

private:
    void runOnThread(JobId id, const JobSpec& spec, const std::stop_token& stop);
    void take(JobId id, const Progress& progress);
    void end(JobId id, JobState state, const QString& summary, const std::optional<Error>& error);

    std::vector<JobStatus> m_statuses;
    std::map<JobId, std::jthread> m_threads;
};

} // namespace assay::ui
