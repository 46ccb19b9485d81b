// The highest rung that a finding may reach while it has been seen on only one platform.
#pragma once

#include "model/message/message.h"

namespace assay {

struct RungCeiling {
    int rung = 0;
    Message why;
};

inline constexpr int fullCeiling = 5;

RungCeiling ceilingOf(std::string_view platform);

} // namespace assay
