// A place where targets run. Whatever executes a target goes through one.
#pragma once

#include "engine/doctor/doctor.h"
#include "engine/run/conversation.h"

#include <memory>
#include <stop_token>

namespace assay {

class Device {
public:
    virtual ~Device() = default;

    virtual std::string name() const = 0;
    virtual std::string platform() const = 0; // `linux-x86_64-glibc`

    // Whether a target has no network, and can write only in its work folder.
    virtual bool sandboxed() const = 0;

    // The program and `workFolder` are paths on this machine. The program starts in that folder, or
    // in a copy that is brought back afterwards, so arguments name files relative to it. With no
    // folder it gets an empty one. It sees `environment`, HOME and TMPDIR (both the work folder),
    // and none of the user's variables but the search paths. Throws Cancelled on a stop, and Error
    // if the program cannot start.
    virtual RunResult run(const Command& command, const std::stop_token& stop) const = 0;

    // As run, but the program goes on beside the caller, who talks to it over its standard input
    // and output. The command's own input and its limit on time are not used.
    virtual std::unique_ptr<Conversation> start(const Command& command) const = 0;

    // For doctor.
    virtual std::vector<ToolStatus> tools(const std::stop_token& stop) const = 0;
};

} // namespace assay
