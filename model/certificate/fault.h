// Something that a detector reported while a harness ran. It is a hypothesis, not yet a finding.
#pragma once

#include "model/file/source_location.h"
#include "model/message/message.h"

#include <optional>

namespace assay {

struct Frame {
    std::string function;
    std::optional<SourceLocation> location;

    bool operator==(const Frame&) const = default;
};

struct Fault {
    std::string kind;         // the detector's own word: `heap-buffer-overflow`
    std::string topFrame;     // the innermost function outside the detector and the C library
    std::vector<Frame> stack; // innermost first
    std::string step;         // the plan's call that was running, if known
    std::string input;        // a file, relative to the project; empty if none was kept
    std::string report;       // as the detector printed it
    std::optional<Message> harnessAtFault; // why it looks like the harness's own doing

    bool operator==(const Fault&) const = default;
};

} // namespace assay
