// The gates by name.
#pragma once

#include "model/message/message.h"
#include "model/spelling.h"

namespace assay {

enum class Gate { S0, S1, S2, S3, S4, S5, S6, Emit, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11 };
constexpr auto wordsOf(Gate)
{
    return words("S0", "S1", "S2", "S3", "S4", "S5", "S6", "EMIT", "D1", "D2", "D3", "D4", "D5",
                 "D6", "D7", "D8", "D9", "D10", "D11");
}

constexpr bool isStatic(Gate gate)
{
    return gate <= Gate::S6;
}

Message titleOf(Gate gate);   // "Contract"
Message purposeOf(Gate gate); // one sentence on what it checks

} // namespace assay
