// The GNU debugger, in the desktop's terminal.
#pragma once

#include "engine/followup/debugger.h"

namespace assay {

class Gdb : public Debugger {
public:
    std::vector<std::string> commandFor(const std::vector<std::string>& program,
                                        const Path& standardInput) const override;
    void openInTerminal(const Path& script, const std::stop_token& stop) const override;
};

} // namespace assay
