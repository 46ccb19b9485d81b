// This machine as a device. Targets run under bubblewrap where a probe shows that it works.
#pragma once

#include "engine/run/device.h"

#include <mutex>

namespace assay {

enum class Sandboxing { WhereItWorks, Off };

// Off if the user has set ASSAY_SANDBOX=off.
Sandboxing sandboxingFromEnvironment();

class LocalDevice : public Device {
public:
    explicit LocalDevice(Sandboxing sandboxing = sandboxingFromEnvironment());

    std::string name() const override;
    std::string platform() const override;
    bool sandboxed() const override;
    RunResult run(const Command& command, const std::stop_token& stop) const override;
    std::unique_ptr<Conversation> start(const Command& command) const override;
    std::vector<ToolStatus> tools(const std::stop_token& stop) const override;

private:
    Sandboxing m_sandboxing;
    mutable std::once_flag m_probed;
    mutable bool m_sandboxWorks = false;
};

} // namespace assay
