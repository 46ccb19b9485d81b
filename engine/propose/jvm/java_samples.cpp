#include "engine/propose/jvm/java_samples.h"

#include "engine/jvm/code_map.h"

namespace assay {
namespace {

constexpr std::size_t mostSamples = 8;
constexpr std::size_t longestSample = 24;
constexpr std::size_t methodsLookedAt = 24;

// No sentence, and nothing that could lead to another file or machine.
bool isFitSample(const std::string& text)
{
    return !text.empty() && text.size() <= longestSample &&
           std::ranges::all_of(text, [](char each) {
               return each > ' ' && each <= '~' && each != '/' && each != '\\' && each != '.';
           });
}

} // namespace

std::vector<std::string> samplesFor(const Library& library, const Function& function)
{
    std::vector<std::string> samples{"a"};
    const auto self = library.code ? library.code->find(function.linkName) : std::nullopt;
    if (!self)
        return samples;
    std::vector<int> nearest{*self};
    for (std::size_t next = 0; next < nearest.size() && next < methodsLookedAt; ++next) {
        const MappedMethod& method = library.code->methods.at(nearest[next]);
        for (const std::string& text : method.texts) {
            if (samples.size() < mostSamples && isFitSample(text) &&
                std::ranges::count(samples, text) == 0)
                samples.push_back(text);
        }
        for (const int callee : method.callees) {
            if (nearest.size() < methodsLookedAt && std::ranges::count(nearest, callee) == 0)
                nearest.push_back(callee);
        }
    }
    return samples;
}

} // namespace assay
