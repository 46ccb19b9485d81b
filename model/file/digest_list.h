// A list of a folder's files, in the form of sha256sum's output. It tells the files that Assay
// wrote from those that a user changed or added.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"

namespace assay {

std::string digestListOf(const std::vector<FileDigest>& files);

// Empty if there is no such file. A path that leads out of its folder is left out.
std::vector<FileDigest> readDigestList(const Path& list);

} // namespace assay
