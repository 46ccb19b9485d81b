// Finishes the reading of a C++ API, so that the rest of Assay can treat it as C.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

// Adds the instances of templates that only the sources use, the members of standard classes, the
// facts that the language gives, and each function's exceptions. Leaves a C API as it is.
void completeCxxApi(HeaderReading& headers, const std::vector<Definitions>& sources,
                    const Target& target, const ApiReader& reader, const std::stop_token& stop);

} // namespace assay
