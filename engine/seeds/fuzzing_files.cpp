#include "engine/seeds/fuzzing_files.h"

#include "engine/run/lines.h"
#include "model/api/function.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {

bool speaksOfFuzzing(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), [](const std::string& word) {
        return (contains(word, "fuzz") && !contains(word, "fuzzy")) ||
               isAnyOf(word, words("afl", "aflpp", "aflplusplus", "libafl"));
    });
}

bool isFuzzHarness(std::string_view source)
{
    return containsAny(source, words("LLVMFuzzerTestOneInput", "__AFL_"));
}

bool usesFuzzer(std::string_view source)
{
    const auto includesIt = [](std::string_view line) {
        const auto directive = textAfter(line, "#");
        return directive && contains(*directive, "include") && speaksOfFuzzing(*directive);
    };
    return isFuzzHarness(source) || std::ranges::any_of(linesOf(source), includesIt);
}

bool isFuzzersDictionary(const Path& relative)
{
    const std::string name = lowered(relative.string());
    return name.ends_with(".dict") || contains(name, "dictionaries/") ||
           (contains(name, "dict") && speaksOfFuzzing(relative.string()));
}

} // namespace assay
