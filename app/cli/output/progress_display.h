// Shows a job's progress on standard error: a bar on a terminal, and a log under --verbose.
#pragma once

#include "engine/jobs/job.h"

#include <mutex>

namespace assay::cli {

class ProgressDisplay {
public:
    explicit ProgressDisplay(bool verbose);
    ~ProgressDisplay(); // takes the bar away
    ProgressDisplay(const ProgressDisplay&) = delete;
    ProgressDisplay& operator=(const ProgressDisplay&) = delete;

    void show(const Progress& progress); // from any thread

private:
    void log(const Message& line);
    void drawBar();
    void eraseBar();

    bool m_verbose;
    std::size_t m_width; // 0 when standard error is no terminal
    std::mutex m_mutex;
    std::string m_doing;
    std::optional<double> m_fraction;
    std::size_t m_drawn = 0;
};

} // namespace assay::cli
