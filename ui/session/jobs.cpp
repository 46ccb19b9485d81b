#include "ui/session/jobs.h"

#include "model/file/shell_words.h"
#include "ui/session/background.h"
#include "ui/theme/wording.h"

#include <QStringList>

#include <pthread.h>

namespace assay::ui {

Jobs::~Jobs()
{
    for (auto& [id, thread] : m_threads)
        thread.request_stop();
    m_threads.clear();
}

JobId Jobs::start(JobSpec spec)
{
    const auto id = static_cast<JobId>(m_statuses.size());
    QStringList lines;
    for (const auto& command : spec.commands)
        lines << toQString(shellLine(command));
    m_statuses.push_back({id, spec.title, lines.join('\n'), JobState::Running, tr("Starting")});
    m_threads.emplace(id, [this, id, spec = std::move(spec)](const std::stop_token& stop) {
        runOnThread(id, spec, stop);
    });
    Q_EMIT started(id);
    return id;
}

void Jobs::cancel(JobId id)
{
    if (status(id).state != JobState::Running)
        return;
    m_threads.at(id).request_stop();
    JobStatus& job = m_statuses[static_cast<std::size_t>(id)];
    job.state = JobState::Cancelling;
    job.stage = tr("Cancelling");
    Q_EMIT changed(id);
}

void Jobs::cancelAll()
{
    for (JobId id = 0; id < std::ssize(m_statuses); ++id)
        cancel(id);
}

int Jobs::activeCount() const
{
    return static_cast<int>(m_threads.size());
}

void Jobs::runOnThread(JobId id, const JobSpec& spec, const std::stop_token& stop)
{
    // A job fills every core. The threads and programs that it starts inherit this, and so give way
    // to the window.
    const sched_param noPriority{};
    pthread_setschedparam(pthread_self(), SCHED_IDLE, &noPriority);

    const auto post = [this](auto call) {
        QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
    };
    const Job job{stop, [&](const Progress& progress) {
                      post([this, id, progress] { take(id, progress); });
                  }};
    try {
        post([this, id, summary = spec.work(job)] { end(id, JobState::Finished, summary, {}); });
    } catch (const Cancelled&) {
        post([this, id] { end(id, JobState::Cancelled, tr("Cancelled"), {}); });
    } catch (const std::exception&) {
        post([this, id, error = currentError()] {
            end(id, JobState::Failed, translated(error.message()), error);
        });
    }
}

void Jobs::take(JobId id, const Progress& progress)
{
    JobStatus& job = m_statuses[static_cast<std::size_t>(id)];
    const auto* stage = std::get_if<progress::Stage>(&progress);
    if (stage && job.state == JobState::Running) {
        job.stage = translated(stage->doing);
        if (stage->fraction)
            job.fraction = stage->fraction;
        Q_EMIT changed(id);
    }
    Q_EMIT progressed(id, progress);
}

void Jobs::end(JobId id, JobState state, const QString& summary, const std::optional<Error>& error)
{
    m_threads.erase(id); // posting this call was the thread's last act
    JobStatus& job = m_statuses[static_cast<std::size_t>(id)];
    job.state = state;
    job.stage = summary;
    job.error = error;
    Q_EMIT changed(id);
    Q_EMIT ended(id);
}

} // namespace assay::ui
