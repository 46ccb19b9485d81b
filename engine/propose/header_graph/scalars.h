// Values for the numbers that a function takes: declared constants, or a small range where the body
// shows that any will do. A size or an unchecked index is never made up.
#pragma once

#include "engine/propose/header_graph/needs.h"

namespace assay {

std::variant<Need, Message> needOfScalar(const Library& library, const Function& function,
                                         const Parameter& parameter);

} // namespace assay
