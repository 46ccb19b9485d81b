// A window program that shows what this one writes. Unlike a Child, it stays when this one ends.
#pragma once

#include "backends/process/descriptor.h"

#include <mutex>
#include <string>
#include <sys/types.h>
#include <vector>

namespace assay {

class Viewer {
public:
    // Its standard input is a file that grows, so writing never waits for it. Throws Error if it
    // cannot start.
    explicit Viewer(std::vector<std::string> arguments);

    void write(std::string_view bytes); // from any thread
    bool hasFailed() const;             // it has ended, and not well

private:
    Descriptor m_feed;
    std::mutex m_mutex;
    off_t m_written = 0;
    pid_t m_id = 0;
};

} // namespace assay
