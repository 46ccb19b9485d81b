// Which of a program's shared libraries deserve fuzzing time. It goes by names and imports alone,
// so it is advice and no evidence.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"

namespace assay {

struct LibraryAdvice {
    std::string name; // `libz.so.1`
    std::optional<Path> file;
    std::optional<Path> header; // an installed one that is named as the library
    int score = 0;              // up to 100; 0: not worth the time, or not found
    std::vector<Message> reasons;
};

// The most deserving first. `fuzzedAlready` holds names such as `libpic` or `pic`. No program is
// run, so a library that one opens with dlopen is not seen.
std::vector<LibraryAdvice> adviseOnLibraries(const std::vector<Path>& programs,
                                             const std::vector<std::string>& fuzzedAlready,
                                             const Backends& backends, const Job& job);

} // namespace assay
