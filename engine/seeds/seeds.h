// Inputs that a library should accept: those that the user named, or else its own samples.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay {

// From `folders` and the target's seed folders, each of which may also be one file. If there are
// none, from the data files in the library's tree. The same files always give the same list, with
// no input twice. Throws Error(BadInput) if a named folder is missing.
std::vector<std::string> findValidInputs(const Target& target,
                                         const std::vector<std::string>& folders);

// At most 192 of them, of 64 KiB each and 1 MiB in all, and no program or script.
std::vector<std::string> readSamples(std::vector<Path> files);

} // namespace assay
