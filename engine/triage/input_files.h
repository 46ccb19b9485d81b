// Finds the crashing inputs among the files and folders that a user names.
#pragma once

#include "model/file/files.h"
#include "model/message/message.h"

#include <span>

namespace assay {

inline constexpr std::size_t mostInputFiles = 200'000;

struct InputFiles {
    std::vector<Path> files; // absolute
    std::vector<Message> remarks;
};

// A file that is named is always taken. Of a folder, what a fuzzer keeps beside its crashes is left
// out. Throws Error(BadInput) if a path is not there, or there is no file at all.
InputFiles findInputFiles(std::span<const Path> named);

} // namespace assay
