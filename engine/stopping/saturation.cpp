#include "engine/stopping/saturation.h"

#include "model/message/texts/statistics.def"

#include <ranges>

namespace assay {
namespace {

using Figure = std::optional<double>;

// Measured coverage where there is any, and else the fuzzer's own count.
Figure coverageLostAfter(std::span<const Snapshot> snapshots, std::size_t stop)
{
    const bool isMeasured = std::ranges::any_of(
        snapshots, [](const Snapshot& snapshot) { return snapshot.coverage.has_value(); });
    const auto lastOf = [&](std::span<const Snapshot> some) -> Figure {
        for (const Snapshot& snapshot : std::views::reverse(some)) {
            if (isMeasured && snapshot.coverage)
                return snapshot.coverage->branches;
            if (!isMeasured && snapshot.edges)
                return *snapshot.edges;
        }
        return std::nullopt;
    };
    const Figure atStop = lastOf(snapshots.first(stop + 1));
    const Figure atEnd = lastOf(snapshots);
    if (!atStop || !atEnd || *atEnd == 0)
        return std::nullopt;
    return std::max(0.0, (*atEnd - *atStop) / *atEnd);
}

RuleEffect effectOfStop(const RecordedRun& run, RuleEffect effect, std::optional<std::size_t> stop)
{
    const std::size_t last = stop.value_or(run.snapshots.size() - 1);
    const double end = run.snapshots.back().seconds;
    const double at = run.snapshots[last].seconds;
    effect.trials = 1;
    effect.stopped = stop ? 1 : 0;
    effect.stopAt = stop ? Figure(at) : std::nullopt;
    effect.secondsSaved = end - at;
    effect.timeSaved = end > 0 ? (end - at) / end : 0;
    effect.coverageLost = coverageLostAfter(run.snapshots, last);
    if (run.bugSeconds) {
        effect.bugsLost = std::ranges::count_if(
            *run.bugSeconds, [&](double found) { return found > at && found <= end; });
    }
    return effect;
}

// One for each threshold, in the order that firstStops asks for.
std::vector<RuleEffect> effectsOn(const RecordedRun& run, StoppingRule rule,
                                  std::span<const double> thresholds, double warmUpSeconds)
{
    const bool applies = canApply(rule, run.snapshots);
    const std::vector<std::size_t> stops =
        applies ? firstStops(rule, thresholds, warmUpSeconds, run.snapshots)
                : std::vector<std::size_t>();
    std::vector<RuleEffect> effects;
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const RuleEffect effect{rule, thresholds[index]};
        const auto stop = index < stops.size() ? std::optional(stops[index]) : std::nullopt;
        effects.push_back(applies ? effectOfStop(run, effect, stop) : effect);
    }
    return effects;
}

Figure meanOf(const std::vector<RuleEffect>& effects, Figure RuleEffect::* figure)
{
    double sum = 0;
    int count = 0;
    for (const RuleEffect& effect : effects) {
        sum += (effect.*figure).value_or(0);
        count += effect.*figure ? 1 : 0;
    }
    return count > 0 ? Figure(sum / count) : std::nullopt;
}

RuleEffect meanOf(const std::vector<RuleEffect>& effects)
{
    RuleEffect mean{.rule = effects.front().rule,
                    .threshold = effects.front().threshold,
                    .stopAt = effects.size() == 1 ? effects.front().stopAt : std::nullopt,
                    .secondsSaved = meanOf(effects, &RuleEffect::secondsSaved),
                    .timeSaved = meanOf(effects, &RuleEffect::timeSaved),
                    .coverageLost = meanOf(effects, &RuleEffect::coverageLost),
                    .bugsLost = meanOf(effects, &RuleEffect::bugsLost)};
    for (const RuleEffect& effect : effects) {
        mean.trials += effect.trials;
        mean.stopped += effect.stopped;
    }
    return mean;
}

// With the user's own threshold.
RuleEffect effectAcross(std::span<const RunSaturation> runs, StoppingRule rule)
{
    std::vector<RuleEffect> effects;
    for (const RunSaturation& run : runs)
        effects.push_back(run.rules.at(static_cast<std::size_t>(rule)));
    return meanOf(effects);
}

std::vector<RuleEffect> publishedPlateaus(std::span<const RecordedRun> runs,
                                          const StoppingChoice& own)
{
    std::vector<double> lengths;
    for (int hours = 2; hours <= 24; hours += 2)
        lengths.push_back(hours * secondsAnHour);
    std::map<Figure, std::vector<RuleEffect>> byLength;
    for (const RecordedRun& run : runs) {
        for (const RuleEffect& effect : effectsOn(run, own.rule, lengths, own.warmUpSeconds))
            byLength[effect.threshold].push_back(effect);
    }
    std::vector<RuleEffect> plateaus;
    plateaus.reserve(byLength.size());
    for (const auto& [length, effects] : byLength)
        plateaus.push_back(meanOf(effects));
    return plateaus;
}

// The twelve published lengths, their mean, and the user's own length.
void addPlateaus(Saturation& saturation, std::span<const RecordedRun> runs,
                 const StoppingChoice& own)
{
    std::vector<RuleEffect>& rows = saturation.comparison;
    const std::vector<RuleEffect> plateaus = publishedPlateaus(runs, own);
    RuleEffect mean = meanOf(plateaus);
    mean.threshold.reset();
    mean.trials = plateaus.front().trials;
    mean.stopped /= static_cast<double>(plateaus.size());
    if (mean.trials > 0) {
        if (own.threshold &&
            std::ranges::count(plateaus, own.threshold, &RuleEffect::threshold) == 0)
            rows.push_back(effectAcross(saturation.runs, own.rule));
        rows.insert(rows.end(), plateaus.begin(), plateaus.end());
    }
    rows.push_back(mean);
}

RunSaturation saturationOf(const RecordedRun& run, const RuleSettings& settings)
{
    RunSaturation saturation{run.name, run.snapshots.back().seconds};
    for (const Snapshot& snapshot : std::views::reverse(run.snapshots)) {
        if (!saturation.mad)
            saturation.mad = madOf(snapshot);
        if (!saturation.residualRisk)
            saturation.residualRisk = residualRiskOf(snapshot);
    }
    for (const StoppingRule rule : allOf<StoppingRule>()) {
        const StoppingChoice choice = settings.choiceFor(rule);
        saturation.rules.push_back(
            effectsOn(run, rule, std::array{thresholdOf(choice)}, choice.warmUpSeconds).front());
    }
    return saturation;
}

std::vector<Message> departuresOf(std::span<const RecordedRun> runs, const RuleSettings& settings)
{
    std::vector<Message> all;
    const auto add = [&](const Message& departure) {
        if (std::ranges::count(all, departure) == 0)
            all.push_back(departure);
    };
    for (const RecordedRun& run : runs) {
        for (const StoppingRule rule :
             {StoppingRule::Benford, StoppingRule::CoveragePlateau, StoppingRule::CrashPlateau})
            std::ranges::for_each(departuresFromPublished(settings.choiceFor(rule), run.fuzzer),
                                  add);
        if (run.snapshots.back().seconds < StoppingChoice().warmUpSeconds)
            add(text::departsByLength());
    }
    return all;
}

// Where no length of plateau stops any trial, one row says so for all of them.
bool isSaidByMean(const RuleEffect& effect, const std::vector<RuleEffect>& all)
{
    const auto isIdleMean = [&](const RuleEffect& other) {
        return other.rule == effect.rule && !other.threshold && other.stopped == 0;
    };
    return effect.threshold && effect.stopped == 0 && std::ranges::any_of(all, isIdleMean);
}

doc::Phrase stopOf(const RuleEffect& effect)
{
    if (effect.trials > 0 && !effect.stopAt)
        return text::stopNever();
    return figureCell(effect.stopAt, Quantity::Seconds);
}

} // namespace

StoppingChoice RuleSettings::choiceFor(StoppingRule rule) const
{
    StoppingChoice choice{rule};
    if (const auto own = thresholds.find(rule); own != thresholds.end())
        choice.threshold = own->second;
    choice.warmUpSeconds = warmUpSeconds.value_or(choice.warmUpSeconds);
    return choice;
}

RuleSettings RuleSettings::over(const std::optional<StoppingChoice>& campaignsOwn) const
{
    RuleSettings merged = *this;
    if (campaignsOwn) {
        merged.warmUpSeconds = warmUpSeconds.value_or(campaignsOwn->warmUpSeconds);
        merged.thresholds.emplace(campaignsOwn->rule, thresholdOf(*campaignsOwn));
    }
    return merged;
}

Saturation studySaturation(std::span<const RecordedRun> runs, const RuleSettings& settings)
{
    const StoppingChoice benford = settings.choiceFor(StoppingRule::Benford);
    Saturation saturation{.warmUpSeconds = benford.warmUpSeconds,
                          .departures = departuresOf(runs, settings)};
    if (runs.empty())
        return saturation;
    for (const RecordedRun& run : runs)
        saturation.runs.push_back(saturationOf(run, settings));
    std::vector<RuleEffect>& rows = saturation.comparison;
    rows.push_back(effectAcross(saturation.runs, StoppingRule::Benford));
    addPlateaus(saturation, runs, settings.choiceFor(StoppingRule::CoveragePlateau));
    addPlateaus(saturation, runs, settings.choiceFor(StoppingRule::CrashPlateau));
    rows.push_back(effectAcross(saturation.runs, StoppingRule::ResidualRisk));
    return saturation;
}

doc::Phrase figureCell(std::optional<double> figure, Quantity quantity)
{
    return figure ? doc::Phrase(quantityText(*figure, quantity)) : doc::Phrase();
}

doc::Table stopsTable(const Saturation& saturation)
{
    doc::Table table{.key = "stops",
                     .columns = {{text::headTrial()},
                                 {text::headRanFor(), Align::Right},
                                 {text::headMad(), Align::Right},
                                 {text::headRisk(), Align::Right}}};
    for (const StoppingRule rule : allOf<StoppingRule>())
        table.columns.push_back({titleOf(rule), Align::Right});
    for (const RunSaturation& run : saturation.runs) {
        table.rows.push_back({doc::Phrase(run.name), figureCell(run.seconds, Quantity::Seconds),
                              figureCell(run.mad, Quantity::Real),
                              figureCell(run.residualRisk, Quantity::Real)});
        for (const RuleEffect& effect : run.rules)
            table.rows.back().push_back(stopOf(effect));
    }
    return table;
}

doc::Table effectsTable(const std::vector<RuleEffect>& effects)
{
    doc::Table table{.key = "stopping_rules",
                     .columns = {{text::headRule()},
                                 {text::headStopsWhen()},
                                 {text::headStopped(), Align::Right},
                                 {text::headTimeSaved(), Align::Right},
                                 {text::headCoverageLost(), Align::Right},
                                 {text::headBugsLost(), Align::Right}}};
    for (const RuleEffect& effect : effects) {
        if (isSaidByMean(effect, effects))
            continue;
        const Message stopped =
            text::stoppedOf(quantityText(effect.stopped, Quantity::Count), effect.trials);
        table.rows.push_back(
            {titleOf(effect.rule),
             effect.threshold ? doc::Phrase(conditionOf(effect.rule, *effect.threshold))
                              : doc::Phrase(text::stopMeanOfPlateaus(), doc::Style::Strong),
             effect.trials > 0 ? stopped : Message(), figureCell(effect.timeSaved, Quantity::Share),
             figureCell(effect.coverageLost, Quantity::Share),
             figureCell(effect.bugsLost, Quantity::Real)});
    }
    return table;
}

} // namespace assay
