// The parts of a SARIF 2.1.0 log that do not depend on what is reported.
#pragma once

#include "model/file/files.h"
#include "model/file/source_location.h"
#include "model/format/json/json_text.h"
#include "model/message/message.h"

namespace assay::sarif {

Json messageOf(const Message& message);

// A file inside `root` is named from the base SRCROOT. Line 0 stands for the whole file.
Json physicalLocationOf(const SourceLocation& location, const Path& root);

// A run of Assay with no rules and no results yet. `root` may be empty.
Json runIn(const Path& root);

std::string logOf(Json run);

} // namespace assay::sarif
