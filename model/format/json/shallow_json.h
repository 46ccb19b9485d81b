// Reads JSON from a peer, whose nesting must not overflow the stack of whatever copies it.
#pragma once

#include "model/format/json/json_text.h"

namespace assay {

// Gives a value that is_discarded() for text that is not JSON, or is nested deeper than that.
Json parseShallow(std::string_view text, int mostDepth);

} // namespace assay
