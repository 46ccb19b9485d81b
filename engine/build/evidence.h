// Keys builds and results by the content of the files that they came from.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"

namespace assay {

// None if it cannot be read.
std::optional<std::string> digestOfFile(const Path& file);

// Where the files are has no part in it.
std::string keyOf(std::vector<std::string> settings, const std::vector<FileDigest>& files);

// By path, each once.
std::vector<FileDigest> sortedByPath(std::vector<FileDigest> files);

} // namespace assay
