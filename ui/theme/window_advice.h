// Some of the engine's sentences end in a flag or a verb of the command. In the window they lead
// to the control that does the same.
#pragma once

#include "model/message/message.h"

#include <QString>

namespace assay::ui {

// The translated pattern to use for this message; empty if the catalogue's own will do.
QString windowPatternFor(const Message& message);

} // namespace assay::ui
