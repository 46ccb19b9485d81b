// A conversation with a program on this machine, over pipes.
#pragma once

#include "backends/process/capture.h"
#include "backends/process/child.h"
#include "engine/run/conversation.h"

#include <memory>

namespace assay {

class PipedProgram : public Conversation {
public:
    // `ownFolder`, if any, is removed once the program has ended.
    explicit PipedProgram(Command command, std::unique_ptr<ScratchFolder> ownFolder = {});

    bool send(std::string_view bytes, Seconds patience) override;
    std::optional<std::string> receive(std::size_t count, Seconds patience,
                                       const std::stop_token& stop) override;
    RunResult finish() override;

private:
    using Clock = std::chrono::steady_clock;

    // Each returns false if there is no use in waiting any longer.
    bool await(int descriptor, short event, int stopSignal, Seconds left);
    bool readOutput();

    Command m_command;
    std::unique_ptr<ScratchFolder> m_ownFolder;
    Child m_child;
    Capture m_errors;
    std::string m_received;
    std::optional<Ending> m_broken;
    Clock::time_point m_started = Clock::now();
};

} // namespace assay
