// The time that a batch has. Its token stops when the user cancels or when that time is up.
#pragma once

#include <chrono>
#include <stop_token>
#include <thread>

namespace assay {

class Budget {
public:
    Budget(double seconds, const std::stop_token& cancel);

    double total() const { return m_seconds; }
    double spent() const;

    // Less what is kept back for shipping the suite.
    double left() const;

    std::stop_token token() const { return m_over.get_token(); }

private:
    struct Forward {
        std::stop_source to;
        void operator()() { to.request_stop(); }
    };

    double m_seconds;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::stop_source m_over;
    std::stop_callback<Forward> m_onCancel;
    std::jthread m_alarm;
};

} // namespace assay
