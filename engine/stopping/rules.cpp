#include "engine/stopping/rules.h"

#include "model/message/texts/statistics.def"
#include "model/text/quantities.h"

#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr double publishedMad = 0.012;
constexpr double publishedWarmUp = 24 * secondsAnHour;
constexpr double shortestPlateau = 2 * secondsAnHour;
constexpr double longestPlateau = 24 * secondsAnHour;
constexpr double usualRisk = 1e-8;

using Reading = std::optional<double> (*)(const Snapshot&);

std::optional<double> edgesOf(const Snapshot& snapshot)
{
    return snapshot.edges;
}

std::optional<double> branchesOf(const Snapshot& snapshot)
{
    return snapshot.coverage ? std::optional<double>(snapshot.coverage->branches) : std::nullopt;
}

std::optional<double> crashesOf(const Snapshot& snapshot)
{
    return snapshot.crashes;
}

bool isEverRead(Reading reading, std::span<const Snapshot> snapshots)
{
    return std::ranges::any_of(snapshots,
                               [&](const Snapshot& each) { return reading(each).has_value(); });
}

// A plateau of coverage is of the fuzzer's own edges, as published, where it counts them.
Reading readingFor(StoppingRule rule, std::span<const Snapshot> snapshots)
{
    switch (rule) {
    case StoppingRule::Benford:
        return madOf;
    case StoppingRule::CoveragePlateau:
        return isEverRead(edgesOf, snapshots) ? edgesOf : branchesOf;
    case StoppingRule::CrashPlateau:
        return crashesOf;
    case StoppingRule::ResidualRisk:
        break;
    }
    return residualRiskOf;
}

bool isPlateau(StoppingRule rule)
{
    return rule == StoppingRule::CoveragePlateau || rule == StoppingRule::CrashPlateau;
}

} // namespace

double benfordShare(int digit)
{
    static const std::array<double, 9> shares = [] {
        std::array<double, 9> each{};
        for (std::size_t index = 0; index < each.size(); ++index)
            each.at(index) = std::log10(1 + (1 / static_cast<double>(index + 1)));
        return each;
    }();
    return shares.at(static_cast<std::size_t>(digit - 1));
}

std::optional<double> madOf(const DigitCounts& counts)
{
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    if (total <= 0)
        return std::nullopt;
    double sum = 0;
    int digit = 0;
    for (const std::int64_t count : counts)
        sum += std::abs((static_cast<double>(count) / total) - benfordShare(++digit));
    return sum / digit;
}

std::optional<double> madOf(const Snapshot& snapshot)
{
    return snapshot.digits ? madOf(*snapshot.digits) : std::nullopt;
}

// Good-Turing's estimate, and where that would be zero, the rule of succession.
std::optional<double> residualRiskOf(const Snapshot& snapshot)
{
    if (!snapshot.rarity || snapshot.rarity->inputs <= 0)
        return std::nullopt;
    const auto inputs = static_cast<double>(snapshot.rarity->inputs);
    const auto singletons = static_cast<double>(snapshot.rarity->singletons);
    return singletons > 0 ? std::min(1.0, singletons / inputs) : 1 / (inputs + 2);
}

double thresholdOf(const StoppingChoice& choice)
{
    if (choice.threshold)
        return *choice.threshold;
    if (isPlateau(choice.rule))
        return longestPlateau / 2;
    return choice.rule == StoppingRule::Benford ? publishedMad : usualRisk;
}

bool canApply(StoppingRule rule, std::span<const Snapshot> snapshots)
{
    return isEverRead(readingFor(rule, snapshots), snapshots);
}

std::vector<std::size_t> firstStops(StoppingRule rule, std::span<const double> thresholds,
                                    double warmUpSeconds, std::span<const Snapshot> snapshots)
{
    const Reading reading = readingFor(rule, snapshots);
    const bool ofPlateau = isPlateau(rule);
    std::vector<std::size_t> stops;
    double level = -1; // no figure is negative
    double levelSince = 0;
    for (std::size_t index = 0; index < snapshots.size() && !thresholds.empty(); ++index) {
        const Snapshot& snapshot = snapshots[index];
        const std::optional<double> value = reading(snapshot);
        if (!value)
            continue;
        if (*value != level)
            levelSince = snapshot.seconds;
        level = *value;
        const auto holds = [&](double threshold) {
            return ofPlateau ? snapshot.seconds - levelSince >= threshold : level <= threshold;
        };
        while (snapshot.seconds >= warmUpSeconds && !thresholds.empty() && holds(thresholds[0])) {
            stops.push_back(index);
            thresholds = thresholds.subspan(1);
        }
    }
    return stops;
}

std::optional<std::size_t> firstStop(const StoppingChoice& choice,
                                     std::span<const Snapshot> snapshots)
{
    const std::vector<std::size_t> stops =
        firstStops(choice.rule, std::array{thresholdOf(choice)}, choice.warmUpSeconds, snapshots);
    return stops.empty() ? std::nullopt : std::optional(stops.front());
}

std::vector<Message> departuresFromPublished(const StoppingChoice& choice, std::string_view fuzzer)
{
    std::vector<Message> departures;
    if (!fuzzer.empty() && fuzzer != "aflplusplus" && fuzzer != "afl++")
        departures.push_back(text::departsByFuzzer(fuzzer));
    if (choice.warmUpSeconds != publishedWarmUp)
        departures.push_back(
            text::departsByWarmUp(quantityText(choice.warmUpSeconds, Quantity::Seconds)));
    const double threshold = thresholdOf(choice);
    if (choice.rule == StoppingRule::ResidualRisk)
        departures.push_back(text::departsByRule());
    else if (choice.rule == StoppingRule::Benford && threshold != publishedMad)
        departures.push_back(text::departsByMad(quantityText(threshold, Quantity::Real)));
    else if (isPlateau(choice.rule) && (threshold < shortestPlateau || threshold > longestPlateau))
        departures.push_back(text::departsByPlateau(quantityText(threshold, Quantity::Seconds)));
    return departures;
}

StoppingRecord applyStoppingRule(const StoppingChoice& choice, std::span<const Snapshot> snapshots,
                                 std::string_view fuzzer)
{
    const std::optional<std::size_t> stop = firstStop(choice, snapshots);
    return {.rule = std::string(wordFor(choice.rule)),
            .threshold = thresholdOf(choice),
            .warmUpSeconds = choice.warmUpSeconds,
            .inPublishedSetting =
                !fuzzer.empty() && departuresFromPublished(choice, fuzzer).empty(),
            .stoppedAt = stop ? std::optional(snapshots[*stop].seconds) : std::nullopt};
}

Message titleOf(StoppingRule rule)
{
    return std::array{text::stopBenford(), text::stopCoveragePlateau(), text::stopCrashPlateau(),
                      text::stopResidualRisk()}
        .at(static_cast<std::size_t>(rule));
}

Message conditionOf(StoppingRule rule, double threshold)
{
    if (isPlateau(rule))
        return text::stopWhenLevel(quantityText(threshold, Quantity::Seconds));
    const std::string shown = quantityText(threshold, Quantity::Real);
    return rule == StoppingRule::Benford ? text::stopWhenMad(shown) : text::stopWhenRisk(shown);
}

} // namespace assay
