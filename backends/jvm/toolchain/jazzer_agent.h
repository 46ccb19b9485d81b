// A small jar that Assay makes from Jazzer's, for two things that Jazzer cannot do by itself.
#pragma once

#include "model/file/files.h"

#include <stop_token>

namespace assay {

// As a -javaagent, it spares Jazzer from attaching through a socket in /tmp, which a sandbox does
// not allow. On a class path, it lets a FuzzedDataProvider work with no agent at all.
Path jazzerAgentJar(const std::stop_token& stop);

} // namespace assay
