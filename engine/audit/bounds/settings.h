// Which options of the sanitizers and of libFuzzer narrow what a fuzzer can find.
#pragma once

#include "model/message/message.h"

#include <optional>

namespace assay::bounds {

// None if the setting is unknown, or hides nothing with that value.
std::optional<Message> whatIsHidden(std::string_view setting, const std::string& value);

bool switchesLeaksOff(std::string_view setting);

} // namespace assay::bounds
