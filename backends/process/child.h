// A running program and everything that it starts. None of them outlives this object.
#pragma once

#include "backends/process/descriptor.h"
#include "backends/process/keeper.h"
#include "engine/run/command.h"

namespace assay {

enum class Outlet { Captured, Discarded, OwnOutput, OwnErrors }; // the last two are Assay's

// What a program can be given beyond a Command.
struct Plumbing {
    bool isFed = false; // its standard input is a pipe, and not Command::standardInput
    Outlet output = Outlet::Captured;
    Outlet errors = Outlet::Captured;
    std::vector<KernelLimit> limits;
    bool fixesAddresses = false;
};

class Child {
public:
    // Throws Error if the system has no process or descriptor to spare.
    Child(const Path& program, const Command& command, const Plumbing& plumbing = {});
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    // The writing end, if it is fed.
    Descriptor& input() { return m_input; }

    // Writes what fits, without blocking, and returns how much that was. Closes the input if the
    // program has stopped reading.
    std::size_t feed(std::string_view bytes);

    // Reading ends, which never block.
    Descriptor& output() { return m_output; }
    Descriptor& errors() { return m_errors; }

    // Becomes readable when no process is left.
    int lifeline() const { return m_lifeline.number(); }

    void kill() const;                  // from any thread
    void signalGroup(int number) const; // likewise
    KeeperReport awaitReport() const;
    std::size_t residentBytes() const;

private:
    Descriptor m_input;
    Descriptor m_output;
    Descriptor m_errors;
    Descriptor m_lifeline;
    pid_t m_keeper = -1;
};

} // namespace assay
