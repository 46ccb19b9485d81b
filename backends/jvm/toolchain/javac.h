// Compiles a user's Java, or a harness.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"

#include <stop_token>

namespace assay {

// Into `folder`. Throws Error(BadInput) with javac's words in its transcript, and with `failure`
// for its message unless the cause is in the class path.
void compileJava(const std::vector<Path>& sources, const std::vector<Path>& classPath,
                 const Path& folder, const Message& failure, const std::stop_token& stop);

} // namespace assay
