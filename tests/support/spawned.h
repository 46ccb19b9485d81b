// A program started as a shell would start it. Unlike runProcess, it cleans up nothing that the
// program leaves and adds nothing to its time, so a test can signal it and a benchmark time it.
#pragma once

#include "model/file/files.h"

#include <sys/types.h>
#include <vector>

namespace assay::test {

class Spawned {
public:
    struct Ended {
        int exitCode = 0;            // 128 and the signal's number, if one killed it
        std::size_t peakBytes = 0;   // resident, of the largest among it and its children
        double processorSeconds = 0; // of it and the children that it waited for
    };

    // Both its output streams go to `output`.
    explicit Spawned(std::vector<std::string> arguments, const Path& output = "/dev/null");
    ~Spawned();
    Spawned(const Spawned&) = delete;
    Spawned& operator=(const Spawned&) = delete;

    void send(int signal) const;
    Ended wait();

private:
    pid_t m_id = 0; // 0 once it has been waited for
};

} // namespace assay::test
