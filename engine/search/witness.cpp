#include "engine/search/witness.h"

#include <algorithm>
#include <random>

namespace assay::search {
namespace {

constexpr std::size_t mostBytes = 8 * mebibyte;

// With blanks after it, which most formats ignore, or else with one byte changed.
std::string nearCopy(std::string input, std::size_t number, std::minstd_rand& random)
{
    constexpr std::string_view blanks{" \n\t\0", 4};
    if (number % 2 == 0 && !input.empty()) {
        const std::size_t at = random() % input.size();
        input[at] = static_cast<char>(random());
        return input;
    }
    for (std::size_t digits = number / 2 + 1; digits > 0; digits = (digits - 1) / blanks.size())
        input += blanks[(digits - 1) % blanks.size()];
    return input;
}

} // namespace

std::optional<std::string> findWitness(const Bench& bench, const Plan& plan, const Mishap& mishap,
                                       std::size_t tries, const std::stop_token& stop)
{
    std::vector<std::string> inputs{bench.input(mishap.run.input)};
    tries = std::min(tries, mostBytes / (inputs.front().size() + 1));
    std::minstd_rand random(static_cast<std::uint32_t>(inputs.front().size()));
    Candidate candidate{.plan = plan, .runs = {{0}}, .time = Seconds(0.5), .mostMishaps = 3};
    for (std::size_t number = 1; number <= tries; ++number) {
        inputs.push_back(nearCopy(inputs.front(), number, random));
        candidate.runs.push_back({number});
    }
    const std::vector<Tryout> tryouts = bench.stage().tryOut({&candidate, 1}, inputs, stop);
    for (const Mishap& found : tryouts.front().mishaps) {
        if (found.report.kind == mishap.report.kind)
            return inputs[found.run.input];
    }
    return std::nullopt;
}

} // namespace assay::search
