// Turns Ctrl-C and SIGTERM into a request to stop, so that a job ends its processes and keeps what
// it has finished. A second Ctrl-C ends the program at once.
#pragma once

#include <stop_token>
#include <thread>

namespace assay::cli {

// Signals belong to the process, so there is one of these at a time.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    std::stop_token token() const { return m_source.get_token(); }

    // 128 and the signal's number, as a shell reports it.
    static int exitCode();

private:
    std::stop_source m_source;
    std::jthread m_waiter;
};

} // namespace assay::cli
