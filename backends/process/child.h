// A running program and everything that it starts. None of them outlives this object.
#pragma once

#include "backends/process/descriptor.h"
#include "backends/process/keeper.h"
#include "engine/run/command.h"

namespace assay {

class Child {
public:
    // Throws Error if the system has no process or descriptor to spare.
    Child(const Path& program, const Command& command);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    // Reading ends, which never block.
    Descriptor& output() { return m_output; }
    Descriptor& errors() { return m_errors; }

    // Becomes readable when no process is left.
    int lifeline() const { return m_lifeline.number(); }

    void kill() const; // from any thread
    KeeperReport awaitReport() const;
    std::size_t residentBytes() const;

private:
    Descriptor m_output;
    Descriptor m_errors;
    Descriptor m_lifeline;
    pid_t m_keeper = -1;
};

} // namespace assay
