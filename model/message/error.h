// The one way to report that work cannot go on. Its message names the file, the cause and the
// remedy, and its kind decides the exit code.
#pragma once

#include "model/message/message.h"

#include <exception>
#include <stdexcept>

namespace assay {

enum class ErrorKind {
    BadInput,  // the user's files or arguments: exit 2
    CannotRun, // a missing tool, a full disk: exit 3
};

// What an outside program was asked and what it said, for the user to read and copy.
struct Transcript {
    std::vector<std::string> command;
    std::string output;

    bool operator==(const Transcript&) const = default;
};

class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, Message message, Transcript transcript = {})
        : std::runtime_error(inWords(message)),
          m_kind(kind),
          m_message(std::move(message)),
          m_transcript(std::move(transcript))
    {
    }

    ErrorKind kind() const { return m_kind; }
    const Message& message() const { return m_message; }
    const Transcript& transcript() const { return m_transcript; }

private:
    ErrorKind m_kind;
    Message m_message;
    Transcript m_transcript;
};

// Unwinds a job whose user asked it to stop. It is no failure.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace assay
