// A program that is running on a device, and the two streams of bytes that lead to it and back.
#pragma once

#include "engine/run/command.h"

#include <stop_token>

namespace assay {

// For one thread at a time. The program, and all that it started, end with this object.
class Conversation {
public:
    virtual ~Conversation() = default;

    // Returns false if the program has ended, or takes nothing for as long as `patience`.
    virtual bool send(std::string_view bytes, Seconds patience) = 0;

    // Exactly so many bytes. None if the program has ended, has broken its limit on memory, or
    // takes longer than `patience`. A stop throws Cancelled and loses nothing.
    virtual std::optional<std::string> receive(std::size_t count, Seconds patience,
                                               const std::stop_token& stop) = 0;

    // Ends the program if it is still running. The result has its standard error, and no output.
    virtual RunResult finish() = 0;
};

} // namespace assay
