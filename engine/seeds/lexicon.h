// The words and characters that a library's own code looks for in its input.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace assay {

inline constexpr std::size_t maxEntryBytes = 64; // libFuzzer drops a longer dictionary entry

struct Lexicon {
    std::vector<std::string> ranked;             // the most promising first
    std::set<std::string, std::less<>> keywords; // each run of letters in any word, in lower case
    std::set<char> marks;                        // the punctuation that the code tests for
};

// From the text of C and C++ files, and of inputs to scanner and parser generators.
Lexicon lexiconOf(std::span<const std::string> sources, std::span<const std::string> grammars);

} // namespace assay
