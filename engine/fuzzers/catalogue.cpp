#include "engine/fuzzers/catalogue.h"

#include "model/message/texts/fuzzers.def"

#include <algorithm>
#include <cctype>

namespace assay {

const FuzzerDefinition* findFuzzer(std::span<const FuzzerDefinition> fuzzers, std::string_view name)
{
    const auto isTheName = [&](const std::string& candidate) {
        const auto lower = [](unsigned char letter) { return std::tolower(letter); };
        return std::ranges::equal(candidate, name, {}, lower, lower);
    };
    auto found = std::ranges::find_if(fuzzers, isTheName, &FuzzerDefinition::name);
    if (found == fuzzers.end()) {
        found = std::ranges::find_if(fuzzers, [&](const FuzzerDefinition& fuzzer) {
            return std::ranges::any_of(fuzzer.aliases, isTheName);
        });
    }
    return found == fuzzers.end() ? nullptr : &*found;
}

const FuzzerDefinition& requireFuzzer(std::span<const FuzzerDefinition> fuzzers,
                                      std::string_view name)
{
    if (const FuzzerDefinition* found = findFuzzer(fuzzers, name))
        return *found;
    std::string names;
    for (const FuzzerDefinition& fuzzer : fuzzers)
        names += (names.empty() ? "" : ", ") + fuzzer.name;
    throw Error(ErrorKind::BadInput, text::fuzzerNotDefined(name, names));
}

} // namespace assay
