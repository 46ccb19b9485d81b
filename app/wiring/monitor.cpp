#include "app/wiring/monitor.h"

#include "backends/process/process.h"
#include "model/message/error.h"
#include "model/message/texts/minimise.def"

#include <cstdlib>

namespace assay {

bool hasDisplay()
{
    const auto isSet = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("QT_QPA_PLATFORM");
}

std::unique_ptr<Viewer> openMonitor(const std::function<void(const Message&)>& sayWhyNot)
{
    if (!hasDisplay()) {
        sayWhyNot(text::monitorNoDisplay());
        return nullptr;
    }
    try {
        return std::make_unique<Viewer>(std::vector<std::string>{
            companionProgram("assay-workbench"), "--monitor", std::to_string(getpid())});
    } catch (const Error& error) {
        sayWhyNot(text::monitorCannotStart(error.message()));
        return nullptr;
    }
}

} // namespace assay
