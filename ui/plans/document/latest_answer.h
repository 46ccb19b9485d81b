// Asks a question off the UI thread, again and again, with only one asking under way. However
// often it is asked meanwhile, it is asked once more afterwards.
#pragma once

#include "ui/session/background.h"

namespace assay::ui {

class LatestAnswer {
public:
    // `context` must own this object.
    LatestAnswer(Background& background, QObject* context)
        : m_background(background), m_context(context)
    {
    }

    template <class Work, class Done>
    void ask(Work work, Done done)
    {
        m_next = [this, work = std::move(work), done = std::move(done)] {
            const auto answered = [this, done](auto answer) {
                done(std::move(answer));
                startNext();
            };
            m_background.run(m_context, work, answered, [this](const Error& error) {
                Q_EMIT m_background.failed(error);
                startNext();
            });
        };
        if (!m_busy)
            startNext();
    }

    // Whether the answer being delivered is already out of date.
    bool isSuperseded() const { return m_next != nullptr; }

private:
    void startNext()
    {
        const auto start = std::exchange(m_next, nullptr);
        m_busy = start != nullptr;
        if (start)
            start();
    }

    Background& m_background;
    QObject* m_context;
    std::function<void()> m_next;
    bool m_busy = false;
};

} // namespace assay::ui
