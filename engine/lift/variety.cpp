#include "engine/lift/variety.h"

#include <cmath>
#include <numeric>
#include <set>
#include <utility>

namespace assay::usage {
namespace {

constexpr unsigned byteValues = 256;

std::vector<unsigned> pairsIn(const std::string& text)
{
    std::set<unsigned> pairs;
    unsigned previous = 0;
    for (const unsigned char byte : text)
        pairs.insert(std::exchange(previous, byte) * byteValues + byte);
    return {pairs.begin(), pairs.end()};
}

} // namespace

std::vector<std::size_t> variedAmong(const std::vector<std::string>& texts, std::size_t kept,
                                     std::size_t most)
{
    std::vector<std::size_t> waiting(texts.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<std::vector<unsigned>> unseen;
    std::ranges::transform(texts, std::back_inserter(unseen), pairsIn);
    const auto novelty = [&](std::size_t at) {
        return static_cast<double>(unseen[at].size()) /
               std::sqrt(static_cast<double>(texts[at].size() + 1));
    };

    std::vector<bool> seen(std::size_t{byteValues} * byteValues);
    std::vector<std::size_t> chosen;
    while (chosen.size() < most && !waiting.empty()) {
        const auto best =
            chosen.size() < kept ? waiting.begin() : std::ranges::max_element(waiting, {}, novelty);
        chosen.push_back(*best);
        waiting.erase(best);
        for (const unsigned pair : unseen[chosen.back()])
            seen[pair] = true;
        for (const std::size_t at : waiting)
            std::erase_if(unseen[at], [&](unsigned pair) { return seen[pair]; });
    }
    return chosen;
}

} // namespace assay::usage
