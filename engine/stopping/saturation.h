// Tries the stopping rules on trials that have been recorded, and weighs what each would have
// saved against what it would have lost.
#pragma once

#include "engine/stopping/rules.h"
#include "model/report/document.h"
#include "model/text/quantities.h"

namespace assay {

struct RuleSettings {
    std::optional<double> warmUpSeconds;
    std::map<StoppingRule, double> thresholds;

    StoppingChoice choiceFor(StoppingRule rule) const;

    // What is not set here is taken from the rule that a campaign ran with.
    RuleSettings over(const std::optional<StoppingChoice>& campaignsOwn) const;
};

struct RecordedRun {
    std::string name;
    std::string fuzzer;                            // in the catalogue; empty if it is not known
    std::span<const Snapshot> snapshots;           // not empty
    std::optional<std::vector<double>> bugSeconds; // when each was first found
};

// For one trial, or the mean over those to which the rule can be applied.
struct RuleEffect {
    StoppingRule rule = StoppingRule::Benford;
    std::optional<double> threshold; // none: the mean over the plateaus of 2, 4, ... 24 h
    int trials = 0;                  // none has a figure if this is 0
    double stopped = 0;              // of those; the others run to their end
    std::optional<double> stopAt;    // only for one trial
    std::optional<double> secondsSaved;
    std::optional<double> timeSaved; // a share of the trial's, as coverageLost is
    std::optional<double> coverageLost;
    std::optional<double> bugsLost;
};

struct RunSaturation {
    std::string name;
    double seconds = 0;
    std::optional<double> mad; // these two are of the last sample that has one
    std::optional<double> residualRisk;
    std::vector<RuleEffect> rules; // in the order of StoppingRule
};

struct Saturation {
    std::vector<RunSaturation> runs;
    std::vector<RuleEffect> comparison;
    double warmUpSeconds = 0;
    std::vector<Message> departures; // from the published setting
};

Saturation studySaturation(std::span<const RecordedRun> runs, const RuleSettings& settings);

doc::Table stopsTable(const Saturation& saturation);             // a row for each trial
doc::Table effectsTable(const std::vector<RuleEffect>& effects); // a row for each rule

// A figure that was not measured is an empty phrase.
doc::Phrase figureCell(std::optional<double> figure, Quantity quantity = Quantity::Count);

} // namespace assay
