#include "engine/jobs/deadline.h"

#include <condition_variable>
#include <mutex>

namespace assay {

Deadline::Deadline(std::optional<Seconds> time, const std::stop_token& cancel)
    : m_time(time), m_cancel(cancel), m_onCancel(cancel, Forward{m_over})
{
    if (time && *time <= Seconds(0))
        m_over.request_stop();
    if (!time || m_over.stop_requested())
        return;
    m_alarm = std::jthread([this, wait = *time](const std::stop_token& finished) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, finished, wait, [] { return false; });
        m_over.request_stop();
    });
}

std::optional<Seconds> Deadline::left() const
{
    return m_time ? std::optional(*m_time - spent()) : std::nullopt;
}

} // namespace assay
