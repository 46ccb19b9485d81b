// A small process that stands between Assay and each program, and ends all that the program
// started. It watches a socket to Assay, which the kernel closes however Assay dies. A parent-death
// signal would not do: it follows the thread that forked, and reaches only the direct child.
#pragma once

#include <array>
#include <span>
#include <sys/resource.h>

namespace assay {

struct KernelLimit { // both the soft and the hard one
    int resource = 0;
    rlim_t value = 0;
};

// Made before the fork, because the child of a threaded program may not allocate.
struct Launch {
    const char* program = nullptr;
    char* const* arguments = nullptr;
    char* const* environment = nullptr;
    const char* workFolder = nullptr; // null: stay
    std::array<int, 4> descriptors{}; // standard input, output and error; then the lifeline
    std::span<const KernelLimit> limits;
    bool fixesAddresses = false;
};

// Sent over the lifeline once no descendant is left.
struct KeeperReport {
    int startError = 0; // an errno value
    int waitStatus = 0;
    bool hadOrphans = false; // the program ended before something that it had started
};

// The whole life of the forked child, which must start with every signal blocked. It ends the
// program as soon as the other end of the lifeline is shut. A byte on the lifeline is a signal for
// the program's group.
[[noreturn]] void keep(const Launch& launch);

} // namespace assay
