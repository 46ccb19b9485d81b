// Which of a library's public functions deserve fuzzing time. Nothing is built or measured.
#pragma once

#include "engine/api/library.h"

namespace assay {

struct EntryAdvice {
    std::string function; // its key
    int score = 0;        // 100 for the first
    bool takesBytes = false;
    std::optional<int> reach; // in statements
    std::vector<Message> reasons;
};

// The most deserving first. Code that a higher function reaches counts for little, so that the top
// of the list is not one parser's many wrappers.
std::vector<EntryAdvice> adviseOnEntries(const Library& library);

} // namespace assay
