// A token that stops when the user cancels or when a time is up.
#pragma once

#include "engine/run/command.h"

#include <stop_token>
#include <thread>

namespace assay {

class Deadline {
public:
    // With no time, it only passes the cancel on.
    Deadline(std::optional<Seconds> time, const std::stop_token& cancel);

    std::optional<Seconds> left() const;
    Seconds spent() const { return std::chrono::steady_clock::now() - m_start; }
    bool wasCancelled() const { return m_cancel.stop_requested(); }
    std::stop_token token() const { return m_over.get_token(); }

private:
    struct Forward {
        std::stop_source to;
        void operator()() { to.request_stop(); }
    };

    std::optional<Seconds> m_time;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::stop_token m_cancel;
    std::stop_source m_over;
    std::stop_callback<Forward> m_onCancel;
    std::jthread m_alarm;
};

} // namespace assay
