#include "app/mcp/call_queue.h"

namespace assay::mcp {

void CallQueue::add(const Json& id, Work work)
{
    const std::scoped_lock lock(m_mutex);
    m_calls.push_back({id, std::move(work)});
    m_changed.notify_all();
}

void CallQueue::cancel(const Json& id)
{
    const std::scoped_lock lock(m_mutex);
    for (Waiting& call : m_calls) {
        if (call.id == id)
            call.stop.request_stop();
    }
}

void CallQueue::cancelAll()
{
    const std::scoped_lock lock(m_mutex);
    for (Waiting& call : m_calls)
        call.stop.request_stop();
}

void CallQueue::waitUntilIdle()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [&] { return m_calls.empty(); });
}

void CallQueue::runAll(const std::stop_token& closing)
{
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, closing, [&] { return !m_calls.empty(); })) {
        const Waiting& call = m_calls.front();
        lock.unlock();
        call.work(call.stop.get_token());
        lock.lock();
        m_calls.pop_front();
        m_changed.notify_all();
    }
}

} // namespace assay::mcp
