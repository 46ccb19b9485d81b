#include "engine/batch/budget.h"

#include "engine/run/command.h"

#include <condition_variable>
#include <mutex>

namespace assay {

Budget::Budget(double seconds, const std::stop_token& cancel)
    : m_seconds(seconds),
      m_onCancel(cancel, Forward{m_over}),
      m_alarm([this](const std::stop_token& finished) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, finished, Seconds(left()),
                                                 [] { return false; });
          m_over.request_stop();
      })
{
}

double Budget::spent() const
{
    return Seconds(std::chrono::steady_clock::now() - m_start).count();
}

double Budget::left() const
{
    const double keptBack = std::min(3.0, m_seconds * 0.05);
    return m_seconds - keptBack - spent();
}

} // namespace assay
