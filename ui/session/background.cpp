#include "ui/session/background.h"

namespace assay::ui {

Error currentError()
{
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::exception& other) {
        return {ErrorKind::CannotRun, verbatim(other.what())};
    }
}

Background::Background()
{
    // Much of this work waits for a helper program, so a small machine still gets several threads.
    constexpr int fewestThreads = 4;
    m_anyOrder.setMaxThreadCount(std::max(fewestThreads, m_anyOrder.maxThreadCount()));
    m_inOrder.setMaxThreadCount(1);
}

Background::~Background()
{
    m_anyOrder.clear();
    flush();
}

void Background::flush()
{
    m_inOrder.waitForDone();
    m_anyOrder.waitForDone();
}

void Background::start(QThreadPool& pool, QObject* context, Task task, OnError onError)
{
    if (!onError)
        onError = [this](const Error& error) { Q_EMIT failed(error); };
    ++m_pending;
    pool.start(
        [this, alive = QPointer(context), task = std::move(task), onError = std::move(onError)] {
            Delivery delivery;
            try {
                delivery = task();
            } catch (const Cancelled&) {
                delivery = [] {};
            } catch (const std::exception&) {
                delivery = [onError, error = currentError()] { onError(error); };
            }
            const auto deliver = [this, alive, delivery = std::move(delivery)] {
                if (alive)
                    delivery();
                --m_pending;
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
}

} // namespace assay::ui
