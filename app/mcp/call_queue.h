// Runs tool calls one after another beside the reader, which stays free to take a cancellation.
#pragma once

#include "model/format/json/json_text.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace assay::mcp {

class CallQueue {
public:
    using Work = std::function<void(const std::stop_token&)>; // throws nothing

    void add(const Json& id, Work work);

    // Its work is still called, with a token that has been stopped.
    void cancel(const Json& id);
    void cancelAll();

    void waitUntilIdle();

private:
    struct Waiting {
        Json id;
        Work work;
        std::stop_source stop;
    };

    void runAll(const std::stop_token& closing);

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Waiting> m_calls; // the first may be running
    std::jthread m_worker{[this](const std::stop_token& closing) { runAll(closing); }};
};

} // namespace assay::mcp
