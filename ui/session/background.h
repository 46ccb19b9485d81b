// Runs short work off the UI thread and hands its value, or its Error, back on the UI thread.
#pragma once

#include "model/message/error.h"

#include <QObject>
#include <QPointer>
#include <QThreadPool>

#include <functional>
#include <memory>
#include <type_traits>

namespace assay::ui {

using OnError = std::function<void(const Error&)>;

// The exception in flight, as an Error. Call it from a catch block.
Error currentError();

// `work` must own what it uses. `done` takes what `work` returns. Neither `done` nor `onError` is
// called once `context` is gone. An error with no `onError` is shown by the window.
class Background : public QObject {
    Q_OBJECT

public:
    Background();
    ~Background() override;

    // Beside other work, so answers may arrive in any order.
    template <class Work, class Done>
    void run(QObject* context, Work work, Done done, OnError onError = {})
    {
        start(m_anyOrder, context, bind(std::move(work), std::move(done)), std::move(onError));
    }

    // After all that was queued before it, and finished before the program exits. It is for
    // writes, and for reads that must see them.
    template <class Work, class Done>
    void inOrder(QObject* context, Work work, Done done, OnError onError = {})
    {
        start(m_inOrder, context, bind(std::move(work), std::move(done)), std::move(onError));
    }

    bool idle() const { return m_pending == 0; } // every answer has been delivered

    // Blocks until all work is done. Only for the way out.
    void flush();

Q_SIGNALS:
    void failed(const assay::Error& error);

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery()>;

    template <class Work, class Done>
    static Task bind(Work work, Done done)
    {
        return [work = std::move(work), done = std::move(done)]() mutable -> Delivery {
            using Value = std::invoke_result_t<Work&>;
            if constexpr (std::is_void_v<Value>) {
                work();
                return std::move(done);
            } else {
                return [value = std::make_shared<Value>(work()), done = std::move(done)]() mutable {
                    done(std::move(*value));
                };
            }
        };
    }

    void start(QThreadPool& pool, QObject* context, Task task, OnError onError);

    QThreadPool m_anyOrder;
    QThreadPool m_inOrder;
    int m_pending = 0;
};

} // namespace assay::ui
